package dev.afina.loops.search;

import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.tuner.compare.Tolerance;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a nest wrote, in a form that can be compared within a tolerance. Its reals are dealt out to
 * many buckets, so that one wrong element stands out among the few that share its bucket.
 *
 * @param exactHash of its integers, and of the reals that are infinite, huge or no number
 * @param buckets empty unless the trial asked for sums
 */
record BucketSums(long exactHash, List<Bucket> buckets) {
  static final BucketSums NONE = new BucketSums(0, List.of());

  /** The sum of some pseudo-randomly weighted elements, and that of their magnitudes. */
  record Bucket(double sum, double magnitude) {}

  /** The setting that has probes.c keep the sums of {@code nests}. */
  static Map<String, String> wantedFor(List<ProbedNest> nests) {
    return Map.of(
        "AFINA_SUMS",
        nests.stream().map(nest -> Integer.toString(nest.id())).collect(Collectors.joining(" ")));
  }

  /** That of the narrowest real that {@code nests} assign, since each may feed the others. */
  static Tolerance toleranceOf(List<ProbedNest> nests) {
    return Tolerance.ofReals(
        nests.stream()
            .flatMap(nest -> nest.site().nest().loops().stream())
            .flatMap(Node::walk)
            .mapToInt(node ->
                node instanceof Node.Assign assign ? realBits(assign.target().type()) : Double.SIZE)
            .min()
            .orElse(Double.SIZE));
  }

  private static int realBits(Type type) {
    return switch (type.kind()) {
      case REAL -> type.bits();
      case COMPLEX -> type.bits() / 2;
      case SIGNED, UNSIGNED, BOOLEAN -> Double.SIZE;
    };
  }

  /** The sums of two processes of one trial together. */
  BucketSums plus(BucketSums other) {
    return new BucketSums(
        exactHash + other.exactHash,
        IntStream.range(0, Math.min(buckets.size(), other.buckets.size()))
            .mapToObj(index ->
                new Bucket(
                    buckets.get(index).sum() + other.buckets.get(index).sum(),
                    buckets.get(index).magnitude() + other.buckets.get(index).magnitude()))
            .toList());
  }

  /** Whether {@code other} is within {@code tolerance} of these, which are the original's. */
  boolean accept(BucketSums other, Tolerance tolerance) {
    if (exactHash != other.exactHash || buckets.size() != other.buckets.size()) {
      return false;
    }
    // An element whose terms cancel is small, but has the rounding errors of a usual one.
    double usual = usualMagnitude();
    for (int index = 0; index < buckets.size(); index++) {
      Bucket ours = buckets.get(index);
      Bucket theirs = other.buckets.get(index);
      double allowed = tolerance.relative() * Math.max(ours.magnitude(), usual);
      if (!(Math.abs(ours.sum() - theirs.sum()) <= allowed
          && Math.abs(ours.magnitude() - theirs.magnitude()) <= allowed)) {
        return false;
      }
    }
    return true;
  }

  /** The median, since one huge element must not excuse errors in all the others. */
  private double usualMagnitude() {
    double[] used =
        buckets.stream().mapToDouble(Bucket::magnitude).filter(size -> size > 0).sorted().toArray();
    return used.length == 0 ? 0 : used[used.length / 2];
  }
}
