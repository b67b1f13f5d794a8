#pragma once
#include "xtime_l.h"
