/* Comes before a C or C++ generator's first line, and leads its random draws through draws.c and entropy.c. */
#ifdef __cplusplus
extern "C" {
#endif
extern int gridproof_muted;
unsigned long long gridproof_draw(unsigned long long value, unsigned long long most);
unsigned long long gridproof_raw(unsigned long long value, unsigned long long most);
unsigned long long gridproof_entropy(void);
unsigned long long gridproof_modulus(unsigned long long modulus);
#ifdef __cplusplus
}
#endif

#define GRIDPROOF_MODULUS(...) ((__typeof__((__VA_ARGS__) + 0))gridproof_modulus(__VA_ARGS__))

#ifdef __cplusplus
#include <algorithm>
#include <random>
#include <vector>

namespace gridproof {
struct Mute {
    Mute() { gridproof_muted++; }
    ~Mute() { gridproof_muted--; }
};

template <class Draw> auto muted(Draw draw) -> decltype(draw()) {
    Mute mute;
    return draw();
}

typedef std::vector<long long> Order;

/* A shuffle is drawn as a sorting key for each element, so that one can go and leave the rest in order. */
template <class Iterator, class Shuffle> void reorder(Iterator first, Iterator last, Shuffle shuffle) {
    Order order(last - first), keys(order.size());
    for (size_t i = 0; i < order.size(); i++) order[i] = i;
    muted([&] { shuffle(order); });
    for (size_t i = 0; i < order.size(); i++) keys[order[i]] = i;
    for (size_t i = 0; i < order.size(); i++) keys[i] = gridproof_draw(keys[i], 0xFFFFFFF) << 32 | i;
    std::sort(keys.begin(), keys.end());
    std::vector<typename std::iterator_traits<Iterator>::value_type> before(
        std::make_move_iterator(first), std::make_move_iterator(last));
    for (size_t i = 0; i < keys.size(); i++) first[i] = std::move(before[keys[i] & 0xFFFFFFFF]);
}

template <class Real> struct Engine : Real {
    using Real::Real;
    Engine() : Real(typename Real::result_type(gridproof_entropy())) {}
    typename Real::result_type operator()() { return gridproof_raw(Real::operator()(), Real::max()); }
};
}

namespace std {
typedef gridproof::Engine<mt19937> gridproof_mt19937;
typedef gridproof::Engine<mt19937_64> gridproof_mt19937_64;
typedef gridproof::Engine<minstd_rand> gridproof_minstd_rand;
typedef gridproof::Engine<minstd_rand0> gridproof_minstd_rand0;
typedef gridproof::Engine<ranlux24> gridproof_ranlux24;
typedef gridproof::Engine<ranlux24_base> gridproof_ranlux24_base;
typedef gridproof::Engine<ranlux48> gridproof_ranlux48;
typedef gridproof::Engine<ranlux48_base> gridproof_ranlux48_base;
typedef gridproof::Engine<knuth_b> gridproof_knuth_b;
typedef gridproof::Engine<default_random_engine> gridproof_default_random_engine;

struct gridproof_random_device {
    typedef unsigned result_type;
    gridproof_random_device() {}
    explicit gridproof_random_device(const string &) {}
    static constexpr unsigned(min)() { return 0; }
    static constexpr unsigned(max)() { return -1u; }
    double entropy() const { return 32; }
    unsigned operator()() { return gridproof_raw(unsigned(gridproof_entropy()), -1u); }
};

/* These three make one draw of each value. The other distributions are seen through their engine's draws. */
template <class Float = double> struct gridproof_uniform_real : uniform_real_distribution<Float> {
    typedef uniform_real_distribution<Float> Real;
    gridproof_uniform_real() {}
    explicit gridproof_uniform_real(Float low, Float high = 1) : Real(low, high) {}
    explicit gridproof_uniform_real(const typename Real::param_type &range) : Real(range) {}
    template <class Source> Float operator()(Source &source) { return (*this)(source, this->param()); }
    template <class Source> Float operator()(Source &source, const typename Real::param_type &range) {
        const unsigned long long steps = 1ull << 53;
        Float value = gridproof::muted([&] { return Real()(source, range); }), width = range.b() - range.a();
        unsigned long long step = width > 0 ? (value - range.a()) / width * (steps - 1) : 0;
        step -= step >= steps;
        unsigned long long drawn = gridproof_draw(step, steps - 1);
        return drawn == step ? value : range.a() + Float(double(drawn) / steps * width);
    }
};

struct gridproof_bernoulli : bernoulli_distribution {
    using bernoulli_distribution::bernoulli_distribution;
    gridproof_bernoulli() {}
    template <class Source> bool operator()(Source &source) { return (*this)(source, param()); }
    template <class Source> bool operator()(Source &source, const param_type &chance) {
        bool value = gridproof::muted([&] { return bernoulli_distribution()(source, chance); });
        return chance.p() <= 0 || chance.p() >= 1 ? value : gridproof_draw(value, 1);
    }
};

template <class Int = int> struct gridproof_uniform : uniform_int_distribution<Int> {
    typedef uniform_int_distribution<Int> Real;
    gridproof_uniform() {}
    explicit gridproof_uniform(Int low, Int high = numeric_limits<Int>::max()) : Real(low, high) {}
    explicit gridproof_uniform(const typename Real::param_type &range) : Real(range) {}
    template <class Source> Int operator()(Source &source) { return (*this)(source, this->param()); }
    template <class Source> Int operator()(Source &source, const typename Real::param_type &range) {
        unsigned long long low = range.a(), value = gridproof::muted([&] { return Real()(source, range); });
        return Int(low + gridproof_draw(value - low, range.b() - low));
    }
};

template <class Iterator, class Source> void gridproof_shuffle(Iterator first, Iterator last, Source &&source) {
    gridproof::reorder(first, last, [&](gridproof::Order &order) { std::shuffle(order.begin(), order.end(), source); });
}

#ifdef __GLIBCXX__
template <class Iterator, class... Source> void gridproof_random_shuffle(Iterator first, Iterator last, Source &&...source) {
    gridproof::reorder(first, last, [&](gridproof::Order &order) { std::random_shuffle(order.begin(), order.end(), source...); });
}
#endif

#ifdef __cpp_lib_ranges
namespace ranges {
inline constexpr auto gridproof_shuffle = shuffle;
}
#endif
}

/* Each of these opens a function of testlib's, which then calls itself for the real draw. */
#define GRIDPROOF_NEXT_BELOW(n) \
    if (!gridproof_muted) return gridproof_draw(gridproof::muted([&] { return next(n); }), n - 1);
#define GRIDPROOF_NEXT_FRACTION() \
    if (!gridproof_muted) \
        return gridproof_draw(gridproof::muted([&] { return next(); }) * (1ull << 53), (1ull << 53) - 1) / double(1ull << 53);
#define GRIDPROOF_SHUFFLE(first, last) \
    if (!gridproof_muted) \
        return gridproof::reorder(first, last, [](gridproof::Order &order) { shuffle(order.begin(), order.end()); });
#define GRIDPROOF_PERM(size, first) \
    if (!gridproof_muted && size > 0) { \
        std::vector<decltype(first)> all(size, first); \
        for (size_t i = 1; i < all.size(); i++) all[i] = all[i - 1] + 1; \
        gridproof::reorder(all.begin(), all.end(), [&](gridproof::Order &order) { order = perm(size, 0ll); }); \
        return all; \
    }

#define mt19937 gridproof_mt19937
#define mt19937_64 gridproof_mt19937_64
#define minstd_rand gridproof_minstd_rand
#define minstd_rand0 gridproof_minstd_rand0
#define ranlux24 gridproof_ranlux24
#define ranlux24_base gridproof_ranlux24_base
#define ranlux48 gridproof_ranlux48
#define ranlux48_base gridproof_ranlux48_base
#define knuth_b gridproof_knuth_b
#define default_random_engine gridproof_default_random_engine
#define random_device gridproof_random_device
#define uniform_real_distribution gridproof_uniform_real
#define bernoulli_distribution gridproof_bernoulli
#define uniform_int_distribution gridproof_uniform
#define shuffle gridproof_shuffle
/* testlib has a random_shuffle of its own, to forbid it. */
#if defined __GLIBCXX__ && !defined GRIDPROOF_TESTLIB
#define random_shuffle gridproof_random_shuffle
#endif
#endif
