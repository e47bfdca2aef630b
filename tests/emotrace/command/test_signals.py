import subprocess
import sys

STOPPED_WHILE_CLEANING_UP = """
import signal, time
from emotrace.command import analyze, main

class Dropped:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

def work(arguments):
    Dropped()
    time.sleep(20)

analyze.main = work
main(["analyze"])
"""


def test_a_signal_that_lands_in_a_finaliser_still_stops_the_command():
    run = subprocess.run([sys.executable, "-c", STOPPED_WHILE_CLEANING_UP], capture_output=True)
    assert (run.returncode, run.stderr) == (143, b"")
