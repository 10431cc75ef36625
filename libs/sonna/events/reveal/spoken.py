"""The reveal as Japanese sentences, for a frontend that shows only what it reads aloud."""

from sonna.events.reveal.reveal import Reveal


def as_spoken(reveal: Reveal) -> list[str]:
    """An opening, one text for each lie and for each unconfirmed claim, and a closing."""
    lies = [claim for claim in reveal.claims if claim.truth == "lie"]
    unconfirmed = [claim for claim in reveal.claims if claim.truth == "unconfirmed"]
    texts = [f"答え合わせです。{f'嘘は{len(lies)}個ありました。' if lies else '嘘はありませんでした。'}"]
    texts += [f"{claim.speaker}の「{claim.text}」は、嘘でした。{claim.note or ''}" for claim in lies]
    texts += [f"{claim.speaker}の「{claim.text}」は、作品の資料では確かめられませんでした。" for claim in unconfirmed]
    if truths := len(reveal.claims) - len(lies) - len(unconfirmed):
        texts.append(f"本当の話は{truths}個でした。")
    if reveal.score.guessed:
        texts.append(f"{reveal.score.guessed}問中、{reveal.score.right}問正解でした。")
    return texts
