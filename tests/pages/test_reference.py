import soundfile
from playwright.sync_api import expect

from harness.gateway import running_gateway
from sonna.gateway.settings import Access

TOKEN = "the-operators-token"


def test_the_reference_lists_every_route_and_tries_one_with_nothing_from_another_host(page, home):
    with running_gateway(home, names=["gateway"], warm=(), access=Access(token=TOKEN)) as site:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{site.url}/docs")
        paths = page.request.get(f"{site.url}/openapi.json").json()["paths"]
        expect(page.locator(".opblock")).to_have_count(sum(map(len, paths.values())))

        page.get_by_role("button", name="Authorize", exact=True).click()
        page.locator(".modal-ux input").fill(TOKEN)
        page.get_by_role("button", name="Apply credentials").click()
        page.locator(".modal-ux .btn-done").click()
        page.get_by_text("Create Speech").click()
        expect(page.locator(".opblock.is-open")).to_contain_text("x-right")
        page.get_by_role("button", name="Execute").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download file").click()
        assert soundfile.info(download.value.path()).duration > 1

    assert f"{site.url}/v1/audio/speech" in asked
    assert [url for url in asked if not url.startswith((f"{site.url}/", f"blob:{site.url}/", "data:"))] == []
