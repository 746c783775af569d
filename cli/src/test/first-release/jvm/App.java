import java.util.stream.IntStream;

public class App {
  public static void main(String[] arguments) {
    long sum = 0;
    for (int round = 0; round < 100; round++) {
      sum += IntStream.range(0, 20_000).mapToObj(i -> "n" + i).filter(s -> s.endsWith("7")).count();
    }
    System.out.println(String.format("%d", sum));
  }
}
