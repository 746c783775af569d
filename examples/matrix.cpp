// Multiplies two matrices of a class with private members. Try: ./afina tune examples/matrix.cpp
#include <cstddef>
#include <cstdio>
#include <vector>

template <class T> class Matrix {
public:
    explicit Matrix(std::size_t order) : order_(order), cells_(order * order) {}
    std::size_t order() const { return order_; }
    T &operator()(std::size_t i, std::size_t j) { return cells_[i * order_ + j]; }
    const T &operator()(std::size_t i, std::size_t j) const { return cells_[i * order_ + j]; }

private:
    std::size_t order_;
    std::vector<T> cells_;
};

template <class T> Matrix<T> operator*(const Matrix<T> &a, const Matrix<T> &b)
{
    Matrix<T> c(a.order());
    for (std::size_t i = 0; i < a.order(); ++i) {
        for (std::size_t j = 0; j < a.order(); ++j) {
            T sum = 0;
            for (std::size_t k = 0; k < a.order(); ++k)
                sum += a(i, k) * b(k, j);
            c(i, j) = sum;
        }
    }
    return c;
}

int main()
{
    Matrix<double> a(1500), b(1500);
    for (std::size_t i = 0; i < a.order(); ++i) {
        for (std::size_t j = 0; j < a.order(); ++j) {
            a(i, j) = (i + 2 * j) % 17 / 17.0;
            b(i, j) = (3 * i + j) % 23 / 23.0;
        }
    }

    Matrix<double> c = a * b;

    double trace = 0;
    for (std::size_t i = 0; i < c.order(); ++i)
        trace += c(i, i);
    std::printf("trace %.10e\n", trace);
}
