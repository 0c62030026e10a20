"""The GIL, signals and stacks. Each case has a process of its own."""

from collections.abc import Callable

import pytest

Python = Callable[..., str]

PRELUDE = '''
import os, signal, threading, time, ways
LOOPS = "loop A over {1..99999} { loop B over {1..99999} { loop C over {1..99999} { X: A } } }"
ENDLESS = LOOPS + " output X"
# One roll never ends, so whichever threads do not meet it are soon left waiting.
UNEVEN = """
    function: f N:n { X: 0 loop A over {1..9} { X: X + A } if N = 39000 { %s } result: X }
    output [f d40000]""" % LOOPS
def deep(bottom):
    return """
        set "maximum function depth" to 50000
        function: down N:n { if N = 0 { %s result: 0 } result: 1 + [down N - 1] }
        output [down 40000]""" % bottom
'''


@pytest.mark.parametrize(
    "call",
    [
        "ways.run(ENDLESS)",
        "ways.run(deep(LOOPS))",
        "ways.run(UNEVEN, threads=8)",
        "ways.d(10**6) % ways.d(10**6) % 7",
    ],
)
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_call(call: str, python: Python) -> None:
    script = f"""
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.4, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    with ways.limits(timeout=0):
        {call}
except KeyboardInterrupt:
    print("stopped", ways.odds("2d6").ways(7))
"""
    assert python("-c", PRELUDE + script) == "stopped 6\n"


def test_a_small_stack_is_enough(python: Python) -> None:
    script = """
def work():
    print(ways.run(deep(""))[0].max(), ways.run("output " + "(" * 900 + "1" + ")" * 900)[0].max())
    print(ways.odds("(" * 900 + "d6" + ")" * 900).max(), ways.d(6).highest(200000).mean() < 6)
    try:
        ways.run("output +")
    except ways.ProgramError as error:
        print(error.line)
threading.stack_size(64 * 1024)
threading.Thread(target=work).start()
"""
    assert python("-c", PRELUDE + script) == "40000 1\n6 True\n1\n"


def test_the_process_ends_cleanly_with_daemon_threads_at_work(python: Python) -> None:
    script = """
def busy():
    while True:
        ways.d(6) + 1
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
slow = Slow()
threading.Thread(target=busy, daemon=True).start()
threading.Thread(target=ways.run, args=[ENDLESS], daemon=True).start()
time.sleep(0.1)
print("done")
"""
    assert python("-c", PRELUDE + script) == "done\n"
