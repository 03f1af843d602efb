#include "skipped.hpp"

int defined() { return 7; }
