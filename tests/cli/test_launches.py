"""What the driver makes of Ascend C's additions to C++, with each host compiler."""

import re

import pytest

HELLO = """
#include "kernel_operator.h"
__global__ __aicore__ void hello() { AscendC::Trap(); }
int main() { hello<<<1, nullptr, nullptr>>>(); }
"""


def test_launches_work_in_every_form(each_compiler):
    result = each_compiler.ascsim("run", each_compiler.programs / "launch_forms.asc", "-Wall", "-Wextra", "-Werror")
    numbers = " ".join(str(number) for number in range(1, 32))
    assert result.stdout == numbers + ' plain<<<1>>>("0") ")" plain<<<1>>>(0) "\n'
    assert result.stderr == ""


@pytest.mark.parametrize("flag", ["-O0", "-flto"])
def test_one_file_becomes_a_cube_and_a_vector_module(each_compiler, flag):
    result = each_compiler.ascsim("run", each_compiler.programs / "two_modules.asc", flag)
    assert result.stdout.splitlines() == [
        "constructed",
        "qualified vector 0 11",
        "qualified vector 1 11",
        "qualified cube 0 11",
        "declared vector 0 11",
        "declared vector 1 11",
        "declared cube 0 11",
        "declared cube 1 11",
        "cubeOnly cube 7",
        "vectorOnly vector",
        "destroyed",
    ]


def test_compiler_errors_point_at_the_users_lines(each_compiler):
    each_compiler.write("broken.h", "\n// The second line is wrong.\nint broken = missingInHeader;\n")
    each_compiler.write(
        "broken.asc",
        """
        #include "broken.h"
        __global__ __aicore__ void kernel(int) { missingInKernel(); }
        int main() {
            kernel<<<1,
                     nullptr, nullptr>>>(missingArgument);
            return missingAfterwards;
        }
        """,
    )
    errors = each_compiler.ascsim("build", "broken.asc", "-o", "broken", status=1).stderr
    places = re.findall(r"^(?:\./)?(\S+):(\d+):\d+: error: .*missing", errors, re.MULTILINE)
    assert places == [("broken.h", "2"), ("broken.asc", "2"), ("broken.asc", "5"), ("broken.asc", "6")]
    assert not (each_compiler.folder / "broken").exists()


def test_sources_may_come_from_windows_and_have_any_name(each_compiler):
    # The second byte of this character is a backslash in GBK.
    comment = "/* 乗 */ // 算子说明\n".encode("gbk")
    each_compiler.write("算子 一/头 文件.h", b"\xef\xbb\xbf" + (comment + HELLO.encode()).replace(b"\n", b"\r\n"))
    each_compiler.write("算子 一/主 程序.asc", '\ufeff#include "头 文件.h"\r\n'.encode())
    each_compiler.ascsim("run", "算子 一/主 程序.asc", "--report", "report.json", status=66)
    assert each_compiler.findings() == [("bad-parameter", HELLO.splitlines()[2])]
    each_compiler.write("算子 一/头 文件.h", "int main() { return 3; }")
    each_compiler.ascsim("run", "算子 一/主 程序.asc", status=3)


def test_an_unsupported_element_type_is_named_at_compile_time(work):
    work.write("type.asc", '#include "kernel_operator.h"\nvoid f(AscendC::LocalTensor<int8_t> x) { Exp(x, x, 8); }\n')
    errors = work.ascsim("build", "-c", "type.asc", status=1).stderr
    assert "Exp: Atlas A2 does not support this element type" in errors
    assert "type.asc:2" in errors
