"""The build cache, the command line, and programs that are built without the driver."""

import shutil

import pytest


@pytest.fixture
def counting(work):
    """Returns a function that runs main.asc and tells whether anything was compiled or linked."""
    log = work.write("log", "")
    wrapper = work.write("wrapper", f'#!/bin/sh\ncase "$*" in *-dM*) ;; *) echo >>"{log}" ;; esac\nexec c++ "$@"\n')
    wrapper.chmod(0o755)

    def builds(*flags, status):
        log.write_text("")
        work.ascsim("run", "main.asc", *flags, status=status, ASCSIM_CXX=str(wrapper))
        return log.read_text() != ""

    return builds


def test_only_a_changed_header_or_flag_causes_a_build(work, counting):
    work.write("main.asc", '#include "value.h"\nint main() { return VALUE + EXTRA; }\n')
    work.write("value.h", "#define VALUE 1\n")
    assert counting("-DEXTRA=10", status=11)
    assert not counting("-DEXTRA=10", status=11)
    assert counting("-DEXTRA=20", status=21)
    work.write("value.h", "#define VALUE 2\n")
    assert counting("-DEXTRA=10", status=12)
    work.write("value.h", "#define VALUE 1\n")
    assert not counting("-DEXTRA=10", "--soc", "Ascend910B3", status=11)


@pytest.mark.parametrize("folder", ["first", "parts"])
def test_a_new_header_that_hides_another_is_noticed(work, folder):
    work.write("main.asc", '#include "parts/part.h"\nint main() { return VALUE; }\n')
    work.write("parts/part.h", '#include "a/b/value.h"\n')
    work.write("second/a/b/value.h", "#define VALUE 1\n")
    work.ascsim("run", "main.asc", "-Ifirst", "-I", "second", status=1)
    work.write(f"{folder}/a/b/value.h", "#define VALUE 2\n")
    work.ascsim("run", "main.asc", "-Ifirst", "-I", "second", status=2)


def test_a_changed_library_is_linked_again(work):
    work.write("main.asc", "int value();\nint main() { return value(); }\n")
    for value in (1, 2):
        work.write("value.cpp", f"int value() {{ return {value}; }}\n")
        work.ascsim("build", "-lib", "value.cpp", "-o", "libvalue.a")
        work.ascsim("run", "main.asc", "-L", ".", "-lvalue", status=value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run missing.asc", "missing.asc: no such file"),
        ("run", "no source files"),
        ("run main.asc --soc Ascend999", "Ascend910B1"),
        ("run main.asc --check maybe", "neither on nor off"),
        ("run main.asc --threads many", "--threads"),
        ("run main.asc --frobnicate", "unknown option '--frobnicate'"),
        ("run main.asc --npu-arch=dav-3510", "dav-2201"),
        ("run main.asc --enable-simt", "SIMT"),
        ("cc main.asc -E", "-E is not supported"),
        ("run main.asc -I", "-I needs a value"),
        ("build main.asc", "-o PROGRAM"),
        ("build main.asc -o main.asc", "overwrite"),
        ("frobnicate", "frobnicate"),
    ],
)
def test_a_bad_command_line_is_explained(work, arguments, message):
    work.write("main.asc", "int main() {}\n")
    result = work.ascsim(*arguments.split(), status=2)
    assert result.stdout == ""
    assert message in result.stderr


def test_the_vendors_command_lines_work(work):
    work.write("add.asc", "__aicore__ int add(int a, int b) { return a + b; }\n")
    work.write(
        "kernel.asc",
        """
        #include <cstdio>
        __aicore__ int add(int a, int b);
        __global__ __vector__ void kernel() { printf("%d ", add(1, 2)); }
        void launch() { kernel<<<1, nullptr, nullptr>>>(); }
        """,
    )
    work.write("main.cpp", "void launch();\nint main() { launch(); }\n")
    result = work.shell(
        """
        bisheng -dc add.asc --npu-arch=dav-2201 --npu-soc Ascend910B1 -g --sanitizer
        bisheng -c -x asc kernel.asc -o kernel.o
        ascsim cc -c main.cpp -I"$ASCEND_HOME_PATH/include"
        bisheng add.o kernel.o main.o -lascendcl -lmmpa && ./a.out
        bisheng --shared -fPIC add.o kernel.o -o libshared.so
        bisheng main.o ./libshared.so -o dynamic && ./dynamic
        bisheng -lib add.asc kernel.o -o libstatic.a
        bisheng main.o -L. -lstatic -o static && ./static
        bisheng --version
        """
    )
    assert result.stdout.startswith("3 3 3 ascsim ")


@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")
def test_icpu_run_kf_needs_only_the_headers_and_the_library(work):
    work.write(
        "main.cpp",
        """
        #include "tikicpulib.h"
        extern "C" __global__ __aicore__ void twice(GM_ADDR x) {
            AscendC::GlobalTensor<half> all;
            all.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(x) + 16 * AscendC::GetBlockIdx());
            AscendC::TPipe pipe;
            AscendC::TBuf<> buffer;
            pipe.InitBuffer(buffer, 32);
            const auto values = buffer.Get<half>();
            AscendC::DataCopy(values, all, 16);
            AscendC::PipeBarrier<PIPE_ALL>();
            AscendC::Muls(values, values, half(2), 16);
            AscendC::PipeBarrier<PIPE_ALL>();
            AscendC::DataCopy(all, values, 16);
        }
        int main() {
            auto* x = static_cast<half*>(AscendC::GmAlloc(64));
            for (int i = 0; i < 32; ++i) x[i] = i;
            AscendC::SetKernelMode(KernelMode::AIV_MODE);
            ICPU_RUN_KF(twice, 2, reinterpret_cast<uint8_t*>(x));
            return static_cast<int>(x[31]);
        }
        """,
    )
    flags = ["-std=c++17", "-O0", "-Wall", "-Werror", "-D_GLIBCXX_USE_CXX11_ABI=0", f"-I{work.prefix}/include"]
    work.execute("g++", *flags, "main.cpp", f"-L{work.prefix}/lib", f"-Wl,-rpath,{work.prefix}/lib", "-lascsim")
    work.execute("./a.out", status=62)


def test_the_acl_headers_are_cpp11(work):
    work.write(
        "host.cpp", '#include "acl/acl.h"\nint f(void** p) { return aclrtMalloc(p, 1, ACL_MEM_MALLOC_HUGE_FIRST); }'
    )
    work.execute("c++", "-std=c++11", "-pedantic", "-Wall", "-Werror", f"-I{work.prefix}/include", "-c", "host.cpp")


def test_a_missing_or_old_compiler_is_explained(work):
    work.write("main.asc", "int main() {}")
    work.write("old/g++", "#!/bin/sh\necho '#define __GNUC__ 12'\n").chmod(0o755)
    only_old = {"PATH": str(work.folder / "old")}
    assert "apt install clang-22" in work.ascsim("run", "main.asc", status=2, **only_old).stderr
    assert "apt install clang-22" in work.ascsim("--version", **only_old).stdout
    named = work.ascsim("run", "main.asc", status=2, ASCSIM_CXX="g++", **only_old)
    assert "too old: ascsim needs clang 19 or g++ 16" in named.stderr
    assert "not a program" in work.ascsim("run", "main.asc", status=2, ASCSIM_CXX="absent").stderr
