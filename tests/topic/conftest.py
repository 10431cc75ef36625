import pytest

from sonna.events.scenes import SceneRef, SceneRetrieved
from sonna.models.client import Models
from sonna.runtime.service import Ports
from sonna.search.settings import Search
from sonna.settings import load
from sonna.topic.effects import Topic
from sonna.topic.request import Question, Utterance
from sonna.topic.settings import TopicSettings
from sonna.works.wiki.settings import WikiSettings
from tests.support.tale import pin, tale

HISTORY = (Utterance(None, "泥棒が出るとこ、好き"), Utterance("シオリ", "峠だね。太郎は白い手袋をしてたよ。"))


class Talk:
    """A session that has just spoken of the pass."""

    def __init__(self, home):
        self.ports = Ports.at(home)
        self.topic = None
        self.wait_for(judge_timeout_s=60, other_work_timeout_s=60)

    def wait_for(self, **timeouts):
        """Unchecked, so that a loaded machine can be given longer than a real turn has."""
        self.settings = TopicSettings.model_construct(**timeouts)

    async def events(self, text, up_to=None, **fields):
        self.topic = self.topic or Topic(self.ports, Models(), self.settings, load(Search), load(WikiSettings))
        current = SceneRetrieved(turn="t1", scene=SceneRef(id="pass", title="峠"))
        fields = {"history": HISTORY, "current": current, "people": ("シオリ",)} | fields
        question = Question("t2", pin(self.ports, tale(), up_to), text, **fields)
        return [event async for batch in self.topic.run("s0-test", "weigh", question) for event in batch]

    async def decided(self, text, **fields):
        return (await self.events(text, **fields))[-1]


@pytest.fixture
async def talk(home):
    talk = Talk(home)
    yield talk
    if talk.topic:
        await talk.topic.close()
