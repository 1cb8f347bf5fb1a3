import inspect

from nexus_instrumentation._protocol import derived_ids


def run(given):
    derive = getattr(derived_ids, f"derive_{given['name']}")
    return {"value": derive(*(given[name] for name in inspect.signature(derive).parameters))}
