// Closed and open tours.
#pragma once
