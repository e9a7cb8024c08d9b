// While it lives, what a kernel writes to stdout goes to its core's outbox, to be printed in core order.
#pragma once

#include <cstdio>
#include <string_view>

namespace ascsim {

class KernelOutput {
public:
    KernelOutput();
    KernelOutput(const KernelOutput&) = delete;
    KernelOutput& operator=(const KernelOutput&) = delete;
    ~KernelOutput();

    static void print(std::string_view text);
};

}  // namespace ascsim
