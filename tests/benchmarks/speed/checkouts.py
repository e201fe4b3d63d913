"""Any commit of the site, unpacked with today's benchmark inside it."""

import io
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parents[3]
RELEASE = "9b7da11"  # 0.1.0


@contextmanager
def checkout(commit):
    """It runs on today's libraries, so that only our own code differs."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=HERE)
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(fileobj=io.BytesIO(archive)) as files,
    ):
        files.extractall(folder, filter="data")
        shutil.rmtree(Path(folder, "tests"))
        Path(folder, "tests").symlink_to(HERE / "tests")
        yield Path(folder)
