#include "notation/odds.hpp"
