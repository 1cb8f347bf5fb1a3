"""Many sessions at once on one event loop. Set NEXUS_BASE_URL and NEXUS_API_KEY."""

import asyncio

from nexus_instrumentation import AsyncNexusClient, Recorder, Session, open_spool


async def converse(session: Session) -> None:
    # Recording never waits for the network, so there is nothing to await.
    session.message(role="user", content="Hello")
    await asyncio.sleep(0.01)  # The model would answer here.
    session.message(role="assistant", content="Hello. How can I help?")


async def main() -> None:
    async with AsyncNexusClient() as client:
        recorder = Recorder(client, spool=open_spool("spool/nexus.db"), content_capture="FULL")
        await asyncio.gather(*(converse(recorder.session(f"async-{n}")) for n in range(10)))
        print(await recorder.aclose())
        page = await client.list_sessions(q="async-")
        print(len(page.data), "sessions")


asyncio.run(main())
