// Moser's game, cops and robbers, and forced mates.
#pragma once
