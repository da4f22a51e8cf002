import asyncio
import base64
import io
import os
import zipfile

import pytest
from aiohttp import web
from support.sandboxes import LONG, starter

from benchwright.common.errors import BenchwrightError
from benchwright.tasks.spec import Environment

WHEEL = "greeting-1.0-py3-none-any.whl"


def wheel():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("greeting.py", "WORD = 'hello'")
        archive.writestr(
            "greeting-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: greeting\nVersion: 1.0"
        )
        archive.writestr("greeting-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr("greeting-1.0.dist-info/RECORD", "")
    return data.getvalue()


@pytest.fixture(autouse=True)
async def index(tmp_path, monkeypatch):
    """A package index that wants a password, named in pip's configuration file."""
    asked = []

    async def answer(request):
        asked.append(request.path)
        if request.headers.get("Authorization") != f"Basic {base64.b64encode(b'me:hunter2').decode()}":
            return web.Response(status=401)
        if request.path.endswith(".whl"):
            return web.Response(body=wheel())
        return web.Response(text=f'<a href="/{WHEEL}">{WHEEL}</a>', content_type="text/html")

    runner = web.ServerRunner(web.Server(answer))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    (tmp_path / "pip.conf").write_text(
        f"[global]\nindex-url = http://me:hunter2@127.0.0.1:{runner.addresses[0][1]}/"
    )
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("XDG_CONFIG_DIRS", str(tmp_path))
    monkeypatch.setenv("BENCHWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    yield asked
    await runner.cleanup()


@pytest.mark.parametrize("name", ["bubblewrap", "none"])
async def test_built_once_and_without_keys(name, index):
    setup = """
        env >seen
        python3 -c 'import greeting'
        echo "echo $WHO $RANDOM$RANDOM" >bin/tool
        chmod +x bin/tool
    """
    environment = Environment(packages=["greeting"], setup=setup, programs=["tool"], variables={"WHO": "a b"})
    async with starter(name) as first, starter(name) as second:
        boxes = await asyncio.gather(*(start(environment=environment) for start in (first, first, second)))
        command = "python3 -c 'import greeting; print(greeting.WORD)'; tool"
        (text,) = {(await box.shell(command, LONG)).text for box in boxes}
        assert text.startswith("hello\na b ") and index.count(f"/{WHEEL}") == 1
        seen = (await boxes[0].shell("cat $ENVIRONMENT/seen; env", LONG)).text
        assert "PIP_INDEX_URL" in seen and "hunter2" not in seen and "sk-secret" not in seen
        assert (await boxes[0].shell("grep -r hunter2 $ENVIRONMENT", LONG)).status == 1
        assert (await (await first()).shell(command, LONG)).status == 127
        if name == "bubblewrap":
            assert "Read-only" in (await boxes[0].shell("touch $ENVIRONMENT/x", LONG)).text


async def test_a_failed_set_up_says_why_and_is_not_cached(tmp_path):
    environment = Environment(setup=f"touch half\ntouch {tmp_path}/outside\necho unreached")
    async with starter("bubblewrap") as start:
        for _ in range(2):
            with pytest.raises(BenchwrightError, match=r"(?s)set-up script failed with status 1.*outside"):
                await start(environment=environment)
    assert not (tmp_path / "outside").exists() and not list(tmp_path.glob("cache/environments/*/half"))
