"""Exit statuses, reports, settings and crashes of a built program."""

import platform
import shutil
import signal
import subprocess

import pytest

COPY = "DataCopy(buffer.Get<float>(), from, count);"


def test_a_clean_run_is_silent_and_keeps_its_status(built):
    result = built.execute("./scenarios", "clean", 5, status=5)
    assert (result.stdout, result.stderr) == ("", "")
    report = built.report()
    assert (report["version"], report["diagnostics"]) == (1, [])
    assert [(launch["kernel"], launch["blocks"]) for launch in report["launches"]] == [("copyIn", 3)]


def test_a_warning_leaves_the_status_alone(built):
    result = built.execute("./scenarios", "warning")
    assert result.stdout == ""
    assert "truncated-copy" in result.stderr
    assert built.findings() == [("truncated-copy", COPY)]
    (diagnostic,) = built.report()["diagnostics"]
    assert (diagnostic["severity"], diagnostic["count"]) == ("warning", 3)


@pytest.mark.parametrize("ending", ["0", "5", "abort", "crash", "throw"])
def test_an_error_gives_66_however_the_program_ends(built, ending):
    built.execute("./scenarios", "error", ending, status=66)
    assert built.findings() == [("out-of-bounds", COPY)]


def test_an_abort_after_a_refused_host_call_gives_66_too(built):
    built.execute("./scenarios", "host", "abort", status=66)
    assert [kind for kind, _ in built.findings()] == ["out-of-bounds"]


def test_a_crash_of_the_host_code_stays_a_crash_and_leaves_a_report(built):
    built.execute("./scenarios", "warning", "abort", status=-signal.SIGABRT)
    assert built.findings() == [("truncated-copy", COPY)]
    built.execute("./scenarios", "clean", "crash", status=-signal.SIGSEGV)
    assert [launch["kernel"] for launch in built.report()["launches"]] == ["copyIn"]


def test_a_null_pointer_is_reported_at_its_line(built):
    assert built.execute("./scenarios", "null", status=66).stdout == "before the crash\n"
    assert built.findings() == [("out-of-bounds", "*pointer = 1;")]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="other CPUs do not trap")
def test_a_division_by_zero_is_reported_at_its_line(built):
    built.execute("./scenarios", "divide", status=66)
    assert built.findings() == [("bad-parameter", "const int quotient = 100 / divisor;")]


def test_a_stack_overflow_is_reported_at_its_line(built):
    built.execute("./scenarios", "recurse", status=66)
    ((kind, line),) = built.findings()
    assert kind == "buffer-overflow"
    assert "descend(n + 1)" in line


def test_host_code_that_calls_the_kernel_api_is_reported_at_its_line(built):
    built.execute("./scenarios", "outside", status=66)
    ((kind, line),) = built.findings()
    assert kind == "bad-parameter"
    assert "GetBlockNum()" in line


def test_ctrl_c_stops_a_kernel_that_never_ends(built):
    # A shell's background jobs ignore the signal.
    command = ["env", "--default-signal=INT", built.folder / "scenarios", "spin"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as program:
        assert program.stderr.readline() == b"spinning\n"
        program.send_signal(signal.SIGINT)
        assert program.wait(timeout=60) == -signal.SIGINT


def test_a_report_that_cannot_be_written_leaves_the_old_one_whole(built):
    built.write("full/report.json", "old")
    # A limit on the size of files fails a write as a full disk does.
    script = "trap '' XFSZ; ulimit -f 0; ./scenarios clean"
    result = built.execute("bash", "-c", script, status=2, ASCSIM_REPORT="full/report.json")
    assert "cannot write" in result.stderr
    assert {path.name: path.read_text() for path in (built.folder / "full").iterdir()} == {"report.json": "old"}


def test_a_forked_child_can_launch(built):
    assert built.execute("./scenarios", "fork", ASCSIM_THREADS="2").stdout == "a0 a1 b0/103 b1/103 "


@pytest.mark.parametrize("threads", ["1", "2"])
def test_cores_keep_their_own_variables_and_print_in_order(built, threads):
    result = built.execute("./scenarios", "turns", ASCSIM_THREADS=threads)
    assert result.stdout == "a0 a1 a2 a3 b0/103 b1/103 b2/103 b3/103 "


@pytest.mark.parametrize(
    ("names", "figures"),
    [
        ("910B1 910B2 910B2C 910_9381 910_9382 910_9391 910_9392", "24 48 192"),
        ("910B3 910_9372", "20 40 192"),
        ("910B4", "20 40 96"),
        ("910B4-1 910_9362", "20 40 168"),
    ],
)
def test_the_platform_describes_the_chosen_soc(built, names, figures):
    for name in names.split():
        assert (
            built.execute("./scenarios", "platform", ASCSIM_SOC=f"Ascend{name}").stdout == f"Ascend{name} {figures}\n"
        )


def test_run_passes_on_its_settings_and_arguments(built):
    source = built.programs / "scenarios.asc"
    result = built.ascsim("run", "--soc", "Ascend910B4", source, "--threads=1", "--", "platform", 4, status=4)
    assert result.stdout.startswith("Ascend910B4 ")


@pytest.mark.parametrize(
    ("variable", "value"), [("ASCSIM_SOC", "Ascend310P3"), ("ASCSIM_THREADS", "0"), ("ASCSIM_REPORT", "no/such/folder")]
)
def test_a_bad_setting_stops_the_program_before_it_starts(built, variable, value):
    result = built.execute("./scenarios", "platform", status=2, **{variable: value})
    assert result.stdout == ""
    assert value in result.stderr


def test_address_sanitizer_follows_the_cores_and_finds_a_kernels_fault(built):
    built.ascsim("build", built.programs / "scenarios.asc", "-fsanitize=address", "-O0", "-o", "sanitized")
    result = built.execute("./sanitized", "turns", ASCSIM_THREADS="2")
    assert (result.stdout.split()[-1], result.stderr) == ("b3/103", "")
    built.execute("./sanitized", "error", status=66)
    crash = built.execute("./sanitized", "null", status=1, ASAN_SYMBOLIZER_PATH=shutil.which("addr2line"))
    assert "storeThrough" in crash.stderr
