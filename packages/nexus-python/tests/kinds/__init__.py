"""One module for each kind of vector, named for it. Its `run` takes the case's input."""

import os

# No test speaks TLS, and each HTTP client would take 20 ms to load the system's certificates.
os.environ.pop("SSL_CERT_FILE", None)
os.environ["SSL_CERT_DIR"] = os.path.dirname(__file__)
