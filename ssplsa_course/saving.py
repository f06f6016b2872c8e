"""A Jupyter server that has every open page save its documents before it stops. `static/lab.js` answers.

Jupyter's own alternative, jupyter-collaboration, cancels a pending save when the server stops.
"""

import asyncio
from contextlib import suppress
from typing import Any, ClassVar

from anyio import move_on_after, to_thread
from jupyter_server.auth.decorator import ws_authenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.websocket import WebSocketClosedError, WebSocketHandler

SECONDS_FOR_THE_PAGES = 60
SECONDS_TO_FINISH_WRITING = 5


class OpenPage(JupyterHandler, WebSocketHandler):
    """A browser tab with JupyterLab in it."""

    everyone: ClassVar[set["OpenPage"]] = set()

    @ws_authenticated
    async def get(self, *args: Any, **kwargs: Any) -> None:
        await WebSocketHandler.get(self, *args, **kwargs)

    def open(self, *args: str, **kwargs: str) -> None:
        self._is_done = asyncio.Event()
        self.everyone.add(self)

    def on_message(self, message: str | bytes) -> None:
        self._is_done.set()

    def on_close(self) -> None:
        self.everyone.discard(self)
        self._is_done.set()

    async def save(self) -> None:
        with suppress(WebSocketClosedError):
            await self.write_message("save")
            await self._is_done.wait()


class SavingServer(ServerApp):
    """File ▸ Shut Down and Ctrl+C both end in `stop`. A second one does not wait."""

    _is_waiting = False

    def init_webapp(self) -> None:
        super().init_webapp()
        self.web_app.add_handlers(".*$", [(url_path_join(self.base_url, "ssplsa/saving"), OpenPage)])

    def stop(self, from_signal: bool = False) -> None:
        if self._is_waiting or not OpenPage.everyone:
            super().stop(from_signal)
        else:
            self._is_waiting = True
            self.io_loop.add_callback(self._stop_once_saved)

    async def _stop_once_saved(self) -> None:
        print("Saving your notebooks…", flush=True)
        with move_on_after(SECONDS_FOR_THE_PAGES) as waiting:
            await asyncio.gather(*(page.save() for page in OpenPage.everyone))
        if waiting.cancelled_caught:
            print("A page has not saved. Keep it open, and copy your last changes from it.", flush=True)
        super().stop()


async def finish_writing() -> None:
    """Jupyter stops even while it writes a file, which is then empty, and whose thread never ends."""
    with move_on_after(SECONDS_TO_FINISH_WRITING):
        await asyncio.sleep(0.1)  # for a save that has yet to reach its thread
        while to_thread.current_default_thread_limiter().borrowed_tokens:
            await asyncio.sleep(0.1)
