"""The methods of generators, positions and their parts, with NumPy's names, order and defaults."""

from __future__ import annotations

from . import _core
from ._arrays import Array, DType, Size
from ._choice import choose, permute, shuffle
from ._parameters import Parameter
from ._transforms import guarded
from ._usual import draw


class Methods:
    """Every method also takes these three.

    out: an array to fill in place, and to return.
    like: an array whose kind and device a new result gets. It doesn't give the size.
    dtype: the element type, by default that of `out`, or float64 or int64.
    """

    __slots__ = ("_source",)
    _source: _core.Source

    @property
    def seed(self) -> int:
        return self._source.seed

    def random(
        self, size: Size = None, dtype: DType = None, out: Array = None, *, like: Array = None
    ) -> Array:
        """Uniform in [0, 1)."""
        return draw(self._source, "uniform", (0.0, 1.0), size, dtype, out, like)

    def uniform(
        self,
        low: Parameter = 0.0,
        high: Parameter = 1.0,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """Uniform in [low, high). Rounding never gives `high`. Equal bounds give `low`."""
        return draw(self._source, "uniform", (low, high), size, dtype, out, like)

    def integers(
        self,
        low: Parameter,
        high: Parameter | None = None,
        size: Size = None,
        dtype: DType = None,
        endpoint: bool = False,
        *,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """Integers in [low, high), or in [0, low) without `high`. `endpoint` adds the upper end."""
        low, high = (0, low) if high is None else (low, high)
        return draw(self._source, "integers", (low, high, bool(endpoint)), size, dtype, out, like)

    def standard_normal(
        self, size: Size = None, dtype: DType = None, out: Array = None, *, like: Array = None
    ) -> Array:
        """Normal, with mean 0 and standard deviation 1."""
        return draw(self._source, "normal", (0.0, 1.0), size, dtype, out, like)

    def normal(
        self,
        loc: Parameter = 0.0,
        scale: Parameter = 1.0,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """Normal, with mean `loc` and standard deviation `scale`."""
        return draw(self._source, "normal", (loc, scale), size, dtype, out, like)

    def truncated_normal(
        self,
        loc: Parameter,
        scale: Parameter,
        low: Parameter,
        high: Parameter,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """A normal that lies in [low, high]. The bounds are values, and may be infinite."""
        parameters = loc, scale, low, high
        return draw(self._source, "truncated_normal", parameters, size, dtype, out, like)

    def lognormal(
        self,
        mean: Parameter = 0.0,
        sigma: Parameter = 1.0,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """Values whose logarithm is normal, with this mean and standard deviation."""
        return draw(self._source, "lognormal", (mean, sigma), size, dtype, out, like)

    def standard_exponential(
        self,
        size: Size = None,
        dtype: DType = None,
        method: str = "zig",
        out: Array = None,
        *,
        like: Array = None,
    ) -> Array:
        """Exponential, with mean 1. Each of NumPy's two methods gives the same values here."""
        if method not in ("zig", "inv"):
            raise ValueError(f"method must be 'zig' or 'inv', but it is {method!r}")
        return draw(self._source, "exponential", (1.0,), size, dtype, out, like)

    def exponential(
        self,
        scale: Parameter = 1.0,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """Exponential, with mean `scale`."""
        return draw(self._source, "exponential", (scale,), size, dtype, out, like)

    def standard_gamma(
        self,
        shape: Parameter,
        size: Size = None,
        dtype: DType = None,
        out: Array = None,
        *,
        like: Array = None,
    ) -> Array:
        """Gamma, with scale 1."""
        return draw(self._source, "gamma", (shape, 1.0), size, dtype, out, like)

    def gamma(
        self,
        shape: Parameter,
        scale: Parameter = 1.0,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """Gamma, with mean `shape * scale`."""
        return draw(self._source, "gamma", (shape, scale), size, dtype, out, like)

    def beta(
        self,
        a: Parameter,
        b: Parameter,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """Beta, with mean `a / (a + b)`."""
        return draw(self._source, "beta", (a, b), size, dtype, out, like)

    def poisson(
        self,
        lam: Parameter = 1.0,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """Poisson counts, with mean `lam`."""
        return draw(self._source, "poisson", (lam,), size, dtype, out, like)

    def binomial(
        self,
        n: Parameter,
        p: Parameter,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """The number of successes in `n` trials, each with probability `p`."""
        return draw(self._source, "binomial", (n, p), size, dtype, out, like)

    def bernoulli(
        self,
        p: Parameter,
        size: Size = None,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """1 with probability `p`, and otherwise 0."""
        return draw(self._source, "bernoulli", (p,), size, dtype, out, like)

    def choice(
        self,
        a: int | Array,
        size: Size = None,
        replace: bool = True,
        p: Parameter | None = None,
        axis: int = 0,
        shuffle: bool = True,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """Items of `a`, or of range(a), with probabilities `p`.

        A `p` with rows gives a choice for each row, or k of them with size=(rows, k). A sample
        without replacement is in the order in which it was drawn, whatever `shuffle` is.
        """
        if type(a) is int and a > 0 and replace and p is None and size is not None:
            return draw(self._source, "integers", (0, a, False), size, dtype, out, like)
        return guarded(choose, self._source, a, replace, p, axis, size, dtype, out, like)

    def permutation(
        self,
        x: int | Array,
        axis: int = 0,
        *,
        dtype: DType = None,
        out: Array = None,
        like: Array = None,
    ) -> Array:
        """range(x) in random order, or a copy of the array `x` that is shuffled along `axis`."""
        return guarded(permute, self._source, x, axis, dtype, out, like)

    def shuffle(self, x: Array, axis: int = 0) -> None:
        """Gives an array or a list, in place, the order that `permutation` would."""
        guarded(shuffle, self._source, axis, x, None)
