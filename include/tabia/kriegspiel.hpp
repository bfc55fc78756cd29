// Kriegspiel against a lone king.
#pragma once
