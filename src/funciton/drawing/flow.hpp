#pragma once

#include <functional>

#include "funciton/drawing/sheet.hpp"

namespace ways::funciton::drawing {

/// The signature of the function that a call means, or null if it is not known.
using SignatureOf = std::function<const Signature*(const Shape& call)>;

/// Gives each wire its direction and each shape its rotation, as far as they follow from the others. Throws
/// if they contradict each other; returns a shape that could still lie two ways, if there is one.
std::optional<ShapeId> infer_flow(Sheet& sheet, const Part& part, const SignatureOf& signature_of,
                                  support::Budget& budget);

}  // namespace ways::funciton::drawing
