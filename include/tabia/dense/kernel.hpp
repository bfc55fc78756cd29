// One panel through one phase: its rows are read into registers, added, and written out transposed.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <tabia/dense/plan.hpp>
#include <tabia/engine/lanes.hpp>
#include <vector>
namespace tabia::detail {

/// Arithmetic modulo a prime below 2^31, with the variable at a point.
struct PanelResidues {
    /// With the quotient that Shoup's multiplication needs.
    struct Factor {
        std::uint32_t value;
        std::uint32_t quotient;
    };

    PanelResidues(std::uint32_t modulus, std::uint32_t point, std::uint32_t greatest_power) : prime(modulus) {
        for (std::uint64_t power = 1; powers.size() <= greatest_power; power = power * point % prime)
            powers.push_back({static_cast<std::uint32_t>(power), static_cast<std::uint32_t>((power << 32) / prime)});
    }

    static constexpr std::uint32_t zero = 0;

    template <class Vector>
    static void load(Vector& /*x*/) {}

    template <class Lanes, class Vector>
    static void add(Vector& x, const Vector& y, const Vector& primes) {
        x += y;
        const Vector less = x - primes;
        x = less < x ? less : x;
    }

    template <class Lanes, class Vector>
    void multiply(Vector& x, std::uint32_t power, const Vector& primes) const {
        Vector value;
        Vector quotient;
        Lanes::spread(value, powers[power].value);
        Lanes::spread(quotient, powers[power].quotient);
        Lanes::multiply_high(quotient, x);
        x *= value;
        add<Lanes>(x, Vector(-(quotient * primes)), primes);
    }

    std::uint32_t prime;
    std::vector<Factor> powers;
};

/// Upper bounds, with the variable at 1, as the bits of floats. Each sum is moved up to the next float, so that no
/// rounding can leave it short. Numbers are scaled down as they are read, and raised to a floor so that none
/// underflows.
struct PanelBounds {
    static constexpr int mantissa_bits = 23;
    static constexpr std::uint32_t one = 127U << mantissa_bits;
    static constexpr std::uint32_t zero = 4U << mantissa_bits;
    static constexpr std::uint32_t infinity = 255U << mantissa_bits;
    static constexpr std::uint32_t prime = 0;

    template <class Vector>
    void load(Vector& x) const {
        const Vector floor = Vector{} + (zero + scale);
        x = (x > floor ? x : floor) - scale;
    }

    template <class Lanes, class Vector>
    static void add(Vector& x, const Vector& y, const Vector& /*primes*/) {
        using Floats = typename Lanes::Floats;
        x = reinterpret_cast<Vector>(reinterpret_cast<Floats>(x) + reinterpret_cast<Floats>(y)) + 1;
    }

    template <class Lanes, class Vector>
    static void multiply(Vector& /*x*/, std::uint32_t /*power*/, const Vector& /*primes*/) {}

    std::uint32_t scale = 0;  ///< In the place of the exponent.
};

struct Panel {
    const DenseLayer* from;
    const DenseLayer* to;
    std::uint32_t sort;
    std::size_t number;

    const DenseLayer::Part& part() const { return from->parts[sort]; }
};

template <class Lanes, std::size_t Width, class Arithmetic>
class PanelKernel {
    using Vector = typename Lanes::Vector;
    static constexpr std::size_t lanes = Lanes::width;

public:
    PanelKernel(const Panel& panel, const Arithmetic& arithmetic, std::uint32_t* registers)
        : panel_(panel), arithmetic_(arithmetic), registers_(registers) {}

    void read(const std::uint32_t* rows) const {
        const DenseLayer::Part& part = panel_.part();
        std::fill_n(registers_, Width, Arithmetic::zero);
        for (const std::uint32_t empty : part.empty_registers) std::fill_n(at(empty), Width, Arithmetic::zero);
        for (const std::uint32_t target : part.registers)
            for (std::size_t lane = 0; lane < Width; lane += lanes, rows += lanes) {
                Vector x;
                std::memcpy(&x, rows, sizeof x);
                arithmetic_.load(x);
                std::memcpy(at(target) + lane, &x, sizeof x);
            }
    }

    void add() const {
        if (panel_.part().sort->program.powers.empty())
            add<false>();
        else
            add<true>();
    }

    void write(std::uint32_t* layer) const {
        const std::size_t first_column = panel_.number * Width;
        const std::size_t columns = std::min(Width, panel_.part().sort->columns.size() - first_column);
        for (const DenseLayer::Block& block : panel_.to->blocks[panel_.sort]) {
            const DenseLayer::Part& part = panel_.to->parts[block.sort];
            const std::size_t width = part.sort->width();
            const std::size_t stride = part.registers.size() * width;
            const std::uint32_t* sources = &panel_.to->registers[panel_.sort][block.first_register];
            std::uint32_t* rows = layer + part.offset + (block.first_row + first_column) * width;
            for (std::size_t left = part.sort->panels(); left > 0; --left, sources += width, rows += stride) {
                if (width == 1)
                    std::copy_n(at(*sources), columns, rows);
                else
                    write_transposed(sources, columns, rows);
            }
        }
    }

private:
    std::uint32_t* at(std::size_t number) const { return registers_ + number * Width; }

    template <bool Multiplies>
    void add() const {
        const DenseProgram& program = panel_.part().sort->program;
        const std::uint16_t* power = program.powers.data();
        std::uint32_t* const registers = registers_;
        Vector primes;
        Lanes::spread(primes, arithmetic_.prime);
        for (const auto [sum, one, other] : program.additions) {
            for (std::size_t lane = 0; lane < Width; lane += lanes) {
                Vector x;
                Vector y;
                std::memcpy(&x, registers + one * Width + lane, sizeof x);
                std::memcpy(&y, registers + other * Width + lane, sizeof y);
                if constexpr (Multiplies) arithmetic_.template multiply<Lanes>(y, *power, primes);
                Arithmetic::template add<Lanes>(x, y, primes);
                std::memcpy(registers + sum * Width + lane, &x, sizeof x);
            }
            if constexpr (Multiplies) ++power;
        }
    }

    /// Interleaving the two halves of a square, as many times as its side has bits, transposes it.
    void write_transposed(const std::uint32_t* sources, std::size_t columns, std::uint32_t* rows) const {
        for (std::size_t row = 0; row < columns; row += lanes)
            for (std::size_t column = 0; column < panel_width; column += lanes) {
                Vector square[lanes];  // NOLINT(*-c-arrays): a template would drop the vector's attribute.
#pragma GCC unroll 16
                for (std::size_t line = 0; line < lanes; ++line)
                    std::memcpy(&square[line], at(sources[column + line]) + row, sizeof(Vector));
#pragma GCC unroll 4
                for (std::size_t apart = lanes / 2; apart > 0; apart /= 2)
#pragma GCC unroll 16
                    for (std::size_t line = 0; line < lanes; ++line)
                        if ((line & apart) == 0) Lanes::interleave(square[line], square[line + apart]);
#pragma GCC unroll 16
                for (std::size_t line = 0; line < lanes; ++line)
                    if (row + line < columns)
                        std::memcpy(rows + (row + line) * panel_width + column, &square[line], sizeof(Vector));
            }
    }

    Panel panel_;
    const Arithmetic& arithmetic_;
    std::uint32_t* registers_;
};

/// `rows` are the panel's own. If `layer` is null, nothing is written.
template <class Arithmetic>
void run_panel(const Panel& panel, const Arithmetic& arithmetic, const std::uint32_t* rows, std::uint32_t* registers,
               std::uint32_t* layer, Simd simd) {
    const auto run = [&](const auto& kernel) {
        kernel.read(rows);
        kernel.add();
        if (layer != nullptr) kernel.write(layer);
    };
    if (panel.part().sort->width() == 1)
        return run(PanelKernel<ScalarLanes, 1, Arithmetic>(panel, arithmetic, registers));
    with_lanes(simd, [&]<class Lanes>(Lanes) {
        run(PanelKernel<Lanes, panel_width, Arithmetic>(panel, arithmetic, registers));
    });
}

}  // namespace tabia::detail
