"""What was claimed before: finding the claim that a viewer means, and saying it again."""

from sonna.canon.work import Triple
from sonna.claims.model import Claim, whole_quote
from sonna.events.ledger import Entry
from sonna.persona.brief import Written
from sonna.persona.composer import lies, stock, truths
from sonna.persona.composer.endings import plain
from sonna.persona.composer.pen import FRESH_AFTER_TURNS, Origin, Pen, declare
from sonna.persona.composer.terms import terms

_FRAMES = {
    "origin": ("{}の生まれだ", "{}の生まれじゃない"),
    "lives_in": ("{}に住んでいる", "{}には住んでいない"),
    "first_appeared": ("{}で初めて出てくる", "{}が初登場じゃない"),
    "has": ("{}を持っている", "{}を持っていない"),
    "likes": ("{}が好きだ", "{}が好きじゃない"),
    "dislikes": ("{}が苦手だ", "{}が苦手じゃない"),
    "fears": ("{}が怖い", "{}が怖くない"),
}


def own_claims(pen: Pen) -> list[Entry]:
    """Newest first, without a theorist's: a host never takes his words for her own."""
    return [entry for entry in pen.ledger if entry.speaker not in pen.theorists]


def last_claims(pen: Pen, turns: int = 3) -> list[Entry]:
    """The claims of the latest exchange that had any, the last first."""
    recent = reversed(pen.brief.history[-turns:])
    return next((list(reversed(exchange.claims)) for exchange in recent if exchange.claims), [])


def mentioned(pen: Pen) -> list[Entry]:
    """The inventions whose motif the message names, newest first."""
    words = terms(pen, pen.text).words
    motifs = {entry: lies.motif(entry.claim) for entry in own_claims(pen) if entry.claim.truth != "true"}
    # The terms keep 石 from being found in 石工, and let ひも find 紐.
    named = {
        motif
        for motif in set(motifs.values())
        if motif and (own := terms(pen, motif).words) and (own <= words or (len(motif) > 2 and motif in pen.text))
    }
    return [entry for entry, motif in motifs.items() if motif in named]


def root(pen: Pen, entry: Entry) -> Entry:
    """The first lie of those that were built one on another, up to this one."""
    for earlier in pen.ledger:
        if earlier.claim.id in entry.claim.based_on:
            entry = earlier
    return entry


def origin_of(claim: Claim) -> Origin:
    return Origin((claim.note or "出典には見当たりません。") if claim.truth == "lie" else None, claim.based_on)


def facet_of(claim: Claim) -> stock.Facet | None:
    """The small detail that a claim gives, if it is worded as the composer words one."""
    for facet in stock.facets():
        match = stock.reverse(facet.object).fullmatch(claim.object)
        if facet.pool and facet.relation == claim.relation and match and not claim.negated:
            pools = [stock.pools()[name] for name in (facet.pool, *facet.pools)]
            if facet.object != "{value}" or any(match["value"] in pool for pool in pools):
                return facet
    return None


def statement_of(claim: Claim) -> str | None:
    """A claim as a plain-form sentence that stands alone."""
    if told := lies.recognise(claim):
        return told.statement
    if (facet := facet_of(claim)) and (match := stock.reverse(facet.object).fullmatch(claim.object)):
        return plain(stock.fill(facet.says, {"who": claim.subject, "value": match["value"]}))
    return _worded(claim)


def _worded(triple: Triple) -> str | None:
    if frames := _FRAMES.get(triple.relation):
        return f"{triple.subject}は{frames[triple.negated].format(triple.object)}"
    if (predicate := plain(triple.object)) is None:
        return None
    if triple.relation in ("can", "cannot"):
        doing = predicate.removesuffix("だ") if predicate != triple.object else f"{predicate}こと"
        return f"{triple.subject}は{doing}が{'できる' if (triple.relation == 'can') != triple.negated else 'できない'}"
    if triple.negated:
        predicate = f"{triple.object}じゃない" if predicate != triple.object else f"{predicate}わけじゃない"
    return f"{triple.subject}は{predicate.removeprefix(f'{triple.subject}は')}"


def restate(pen: Pen, entry: Entry, lead: str = "") -> list[Written]:
    claim = entry.claim
    if claim.truth == "true" and pen.work:
        for fact in pen.work.facts:
            if (fact.subject, fact.object) == (claim.subject, claim.object):
                return truths.tell(pen, fact, lead)
    if claim.object == whole_quote(entry.sentence) and entry.speaker == pen.brief.speaker.id:
        # A model's sentence that the rules could not read has no other wording than its own.
        same = Written(entry.sentence, (declare(claim, claim.quote, origin_of(claim)),))
        return [same] if pen.accepts(same) else []
    if (statement := statement_of(claim)) is None:
        return []
    # Saying "as I said" only of inventions would give them away, so the rule is the one for facts.
    recent = (each.claim for past in pen.brief.history[-FRESH_AFTER_TURNS:] for each in past.claims)
    lately = any((each.subject, each.object) == (claim.subject, claim.object) for each in recent)
    lead = lead or (pen.lead("again") if lately else "")
    line = pen.state(statement, claim, f"again.{claim.subject}.{claim.object}", lead, origin_of(claim))
    return [line] if pen.accepts(line) else []
