// Engel's Quantum Chess.
#pragma once
