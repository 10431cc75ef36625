"""How a sentence is tied to its neighbours, and whether it tells, asks or only supposes."""

import re
from functools import lru_cache

_OPENINGS = {
    "result": "[そこ]の(ため|結果|せい)|これにより|だから|ですから|そこで|それで(?!も)|すると|かくして|こうして",
    "cause": "なぜ|何故|どうして|と[い言云]うの|実は|じつは|だって|それというの",
    "contrast": "しかし|ところが|所が|でも|だが|けれど|それでも|ただし|が、",
    "sequel": "やがて|その[後あ]|それから|そうして|そして|つぎ|次[のに]|翌|あくる|後に|のちに|しばらく",
    "anaphor": "[そこ][のれこ]|彼",
}
_ENDINGS = {
    "question": r"\?|(か|かね|かい|かしら|かな)",
    "conjecture": "(でしょう|だろう|あろう|ましょう|[しれ]れ(ない|ません)|らしい|まい)[ねな]?",
    "negation": "(ない|なかった|ません|ませんでした|[^死]ぬ)(の(だ|です|である))?",
    "past": "(た|[んい]だ)(の(だ|です|である|でした|であった))?",
    "noun": "[一-龥ァ-ヶー)]",
    "cause": "(から|ため|せい|わけ)(だ|です|である|だった|でした|であった|さ|よ|じゃ)?",
}
_FORMS = {
    **{f"opens_{name}": re.compile(f"^「?({words})") for name, words in _OPENINGS.items()},
    **{f"ends_{name}": re.compile(f"({words})[。!」]*$") for name, words in _ENDINGS.items()},
    "quoted": re.compile("^「|」$"),
    "condition": re.compile("[ただ]ら|なら|[えけせてねべめれ]ば|もし"),
    "naming": re.compile("と(いう|云う|呼|名|申)|っていう|名前?は|本名|通称|愛称|別名"),
}


@lru_cache(maxsize=4096)
def forms(text: str) -> tuple[str, ...]:
    return tuple(name for name, pattern in _FORMS.items() if pattern.search(text))
