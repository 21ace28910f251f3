"""Import large modules and exit: nothing here is worth compiling."""

import importlib

MODULES = """
argparse asyncio concurrent.futures csv dataclasses decimal doctest email.message http.client inspect json
logging.handlers multiprocessing pathlib pydoc statistics tarfile typing unittest.mock xml.dom.minidom zipfile
""".split()

print(len([importlib.import_module(name) for name in MODULES]))
