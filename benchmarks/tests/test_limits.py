from benchmarks.limits import fit
from sonna.director.limits.mentions import masked_example
from sonna.director.limits.reading import Role, role_of, stance_of


def agreement(read, examples):
    chances = [(read(masked_example(text)), label) for text, label in examples]
    return sum(getattr(each, label) == max(each) for each, label in chances) / len(chances)


def test_the_shipped_weights_know_the_messages_down_to_the_last_that_were_added():
    written = fit.written()
    assert min(agreement(stance_of, sample) for sample in (written[::40], written[-50:])) > 0.9


def test_the_shipped_weights_know_the_clauses():
    composed = fit.Phrases(described=False).composed("roles", 1)
    assert {label for _, label in composed} == set(Role._fields)
    assert agreement(role_of, composed) > 0.9
