"""The same work as ../src/workload.ts."""

SENTENCE = (
    'The 14:05 to Oslo is full, so I moved you to the "flex" fare at 16:40 and kept seat 12C.\n'
)
ACCENTS = "Grüße aus Köln, 您的行李已找到 🙂 "


def chat(index: int, marked: bool = True) -> dict[str, str]:
    """About 1 KB. One in four has non-ASCII text. The sink counts the marker."""
    marker = f"{'nxb' if marked else 'off'}-{index:07d} "
    content = marker + (ACCENTS if index % 4 == 0 else "") + SENTENCE * 11
    return {"role": "assistant" if index % 2 else "user", "content": content}


def small_objects() -> list[dict[str, object]]:
    """About 500 KB as JSON."""
    return [
        {"id": at, "name": f"item {at}", "price": at / 4, "inStock": at % 3 == 0}
        for at in range(8000)
    ]
