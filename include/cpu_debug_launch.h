#pragma once

#include "ascsim/kernel_launch.h"
