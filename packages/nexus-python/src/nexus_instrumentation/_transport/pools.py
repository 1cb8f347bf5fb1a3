"""Connection pools that follow the proxy and certificate variables, or say why they cannot."""

import urllib.request
from typing import Any, TypeVar

import httpx2

from .._protocol.errors import invalid_config

Pool = TypeVar("Pool", httpx2.Client, httpx2.AsyncClient)


def new_pool(kind: type[Pool], base_url: str) -> Pool:
    try:
        return kind()
    except OSError as error:
        raise invalid_config("SSL_CERT_FILE or SSL_CERT_DIR", f"is unusable: {error}") from None
    except ImportError:
        rule = 'names a SOCKS proxy; install "httpx2[socks]", or add the server to NO_PROXY'
    except (ValueError, httpx2.InvalidURL):
        # The error quotes the variable, which may hold a password.
        rule = "is not a URL that httpx2 can use"
    # httpx2 sets up every proxy that the environment names, even one that it will never use.
    if not urllib.request.proxy_bypass(httpx2.URL(base_url).netloc.decode()):
        raise invalid_config("a proxy variable", rule)
    direct: Any = httpx2.HTTPTransport if kind is httpx2.Client else httpx2.AsyncHTTPTransport
    return kind(transport=direct())
