#pragma once

#include "checker/report/fix/Repairer.h"
