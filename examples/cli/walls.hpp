// `place --add-walls`.
#pragma once

#include "command.hpp"

namespace tabia::cli {

Answer place_with_walls(const Request& request);
Check check_with_walls(const Request& request, const Json& answer);

}  // namespace tabia::cli
