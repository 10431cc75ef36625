import pytest

from sonna.persona.composer.viewers import called


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("はると (haruto_77)", "はるとさん"),
        ("たぬき【低浮上】", "たぬきさん"),
        ("【公式】たぬき", "公式たぬきさん"),
        ("민수", "민수さん"),
        ("@user-a1b2c3d4e5", ""),
        ("a1b2c3d4e5", ""),
        ("20240101", ""),
    ],
)
def test_a_viewer_is_called_by_their_name_once_and_never_by_an_id(name, address):
    assert called(name) == address
