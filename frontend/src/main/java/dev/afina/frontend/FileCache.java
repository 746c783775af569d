package dev.afina.frontend;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Caches a value for each file or folder until that changes. Thread-safe. */
public final class FileCache<V> {
  /** Computes the value. */
  public interface Loader<V> {
    V load() throws IOException;
  }

  private record Key(Path path, List<String> options) {}

  private record Stamp(Path path, FileTime modified, long size) {
    static Stamp of(Path path) {
      try {
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        return new Stamp(path, file.lastModifiedTime(), file.size());
      } catch (IOException missing) {
        return new Stamp(path, FileTime.fromMillis(0), -1);
      }
    }
  }

  private record Entry<V>(List<Stamp> stamps, SoftReference<V> value) {}

  private final Map<Key, Entry<V>> entries = new ConcurrentHashMap<>();
  private final Function<V, List<Path>> otherInputs;

  public FileCache() {
    this(_ -> List.of());
  }

  /** For values that also depend on further files, such as included ones. */
  public FileCache(Function<V, List<Path>> otherInputs) {
    this.otherInputs = otherInputs;
  }

  public V get(Path path, Loader<V> loader) throws IOException {
    return get(path, List.of(), loader);
  }

  /** The value for {@code path} as it is read under {@code options}. */
  public V get(Path path, List<String> options, Loader<V> loader) throws IOException {
    Key key = new Key(path, options);
    Entry<V> entry = entries.get(key);
    V known = entry == null ? null : entry.value().get();
    if (entry != null
        && known != null
        && entry.stamps().stream().allMatch(stamp -> stamp.equals(Stamp.of(stamp.path())))) {
      return known;
    }
    List<Stamp> stamps = new ArrayList<>(List.of(Stamp.of(path)));
    V value = loader.load();
    otherInputs.apply(value).forEach(input -> stamps.add(Stamp.of(input)));
    entries.put(key, new Entry<>(stamps, new SoftReference<>(value)));
    return value;
  }
}
