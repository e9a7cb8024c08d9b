// The host runtime interface. These headers compile as C++11.
#pragma once

#include "acl/acl_rt.h"

extern "C" {
aclError aclInit(const char* configPath);
aclError aclFinalize();
const char* aclGetRecentErrMsg();
}
