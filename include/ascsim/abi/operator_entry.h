// What a variant of an operator's kernel tells the library about itself.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

struct ListedKey {
    ListedKey(uint64_t key, const ListedKey*& list) : key(key), next(list) { list = this; }
    uint64_t key;
    const ListedKey* next;
};

struct KernelFacts {
    void (*enter)(uint8_t* const* arguments, uint8_t* systemWorkspace);
    size_t parameters;
    const ListedKey* keys;  // those that TILING_KEY_IS names
};

}  // namespace ascsim
