"""A work that is small enough to read in a failure."""

from sonna.works.work import Entity, Fact, Passage, Scene, Work

WORK = Work(
    id="tale",
    title="物語",
    entities=(Entity(name="太郎", kind="person"), Entity(name="花子", kind="person")),
    scenes=(
        Scene(id="one", title="朝", position=1, passages=(Passage(text="太郎は起きた。"),)),
        Scene(id="two", title="夜", position=2, passages=(Passage(text="花子は死んだ。"),)),
        Scene(id="profile", title="人物", passages=(Passage(text="花子は幽霊だ。"),)),
    ),
    facts=(Fact(subject="花子", relation="did", object="死んだ", text="花子は死んだ。", scene="two"),),
)
