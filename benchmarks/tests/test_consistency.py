from dataclasses import replace

from benchmarks.consistency import chat, falls_short, faults
from sonna.rehearsal.clock import run_virtually
from sonna.wiring.studio import memory_store, open_studio


def test_a_long_chat_through_every_service_holds_together(home):
    async def session():
        async with open_studio(memory_store(home)) as studio:
            return await chat(studio, studio.store.ports.library.get("hashire-merosu"), seed=0, turns=70)

    talk, questions = run_virtually(session())
    counts, examples = faults(talk, questions)
    assert examples == []
    assert not falls_short(counts)
    assert min(counts[kind] for kind in ("questions asked again", "lie claims", "true claims")) > 3

    # The measure can fail: different questions taken for one, and a lie beside its own denial.
    lie = next(entry for entry in talk.ledger.numbered if entry.claim.truth == "lie" and entry.claim.meanings)
    denials = tuple(meaning.model_copy(update={"negated": True}) for meaning in lie.claim.meanings)
    talk.ledger.numbered.append(replace(lie, claim=lie.claim.model_copy(update={"meanings": denials})))
    counts, _ = faults(talk, dict.fromkeys(questions, ("太郎", "{}は何歳？")))
    assert counts["changed answers"]
    assert counts["contradictions"]
