"""Commands for working on the book. The Makefile runs them."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TEXT = (ROOT / "book", ROOT / "slides")  # the folders that hold pages
DOWNLOAD_NAME = "predict-then-decide"  # of the PDF and the zip

# jsonschema imports this if it is installed, as it is beside JupyterLab, and the import spends
# seconds compiling grammars. It serves only to validate IRIs, which nothing here asks for.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
