// nauty's header declares global names, so this file is compiled alone.
#include <tabia/graph/move_graph.hpp>

#ifdef TABIA_HAS_NAUTY
#include <tabia/backend/nauty.hpp>
#endif

namespace tabia::cli {

MoveGraph with_all_automorphisms([[maybe_unused]] const MoveGraph& moves) {
#ifdef TABIA_HAS_NAUTY
    return with_automorphisms(moves);
#else
    detail::fail<Unsupported>("this tabia was built without nauty; install libnauty2-dev and build it again");
#endif
}

}  // namespace tabia::cli
