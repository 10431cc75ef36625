from sonna.claims.grounding.candidates import Texts


def test_only_texts_that_a_sentence_mostly_holds_are_found():
    texts = Texts(["太郎は川を泳いで渡った。", "花子は山で栗を拾った。", "太郎は川を泳いだ。"])
    assert texts.mostly_in("そういえば、太郎は川を泳いで渡ったんだよ。") == [0, 2]
    assert texts.mostly_in("こんばんは。") == []
