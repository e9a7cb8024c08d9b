"""Names that the driver provides, gives up to the user, or explains."""


def test_arrays_workspaces_keys_and_own_names(each_compiler):
    result = each_compiler.ascsim("run", each_compiler.programs / "own_names.asc", "-Wall", "-Werror")
    assert result.stdout == "7 70 512 768 1 0 abbba"
    assert result.stderr == ""


def test_a_name_from_another_chip_is_explained(each_compiler):
    each_compiler.write(
        "later.asc",
        """
        #include "kernel_operator.h"
        using namespace AscendC;
        struct Where {};
        void compute(LocalTensor<float> x) { AscendC::Divs(x, x, 2.0f, 8); Neg(x, x, 8); Where(); }
        """,
    )
    result = each_compiler.ascsim("build", "later.asc", "-o", "later", status=1)
    notes = [line.split(": ")[2] for line in result.stderr.splitlines() if "Atlas A2 does not have it" in line]
    assert notes == ["Divs", "Neg"]


def test_the_c_api_gets_no_automatic_synchronisation(work):
    work.write(
        "chained.asc",
        """
        #include "c_api/asc_simd.h"
        __global__ __vector__ void chained() {
            __ubuf__ float x[64];
            asc_duplicate(x, 1.0f, 64);
            asc_add_sync(x, x, x, 64);
        }
        int main() { chained<<<1, nullptr, nullptr>>>(); }
        """,
    )
    work.ascsim("run", "chained.asc", "--report", "report.json", status=66)
    assert work.findings() == [("race", "asc_add_sync(x, x, x, 64);")]


def test_ascendc_dump_0_silences_only_kernels(work):
    work.write(
        "quiet.asc",
        """
        #include "kernel_operator.h"
        using namespace AscendC;
        __global__ __vector__ void quiet() { AscendC::printf("%d", 1); ascendc_assert(false, "failed"); }
        int main() { quiet<<<1, nullptr, nullptr>>>(); printf("%d", 2); }
        """,
    )
    assert work.ascsim("run", "quiet.asc", "-DASCENDC_DUMP=0").stdout == "2"
