package dev.afina.agent.speculate;

import dev.afina.agent.instrument.ProgramTransformer;
import dev.afina.agent.site.Site;
import dev.afina.bytecode.MethodHeader;
import dev.afina.bytecode.loops.LoopScanner;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Scans each of the program's classes as it loads, and has its promising loops probed. */
final class LoopFinder extends ProgramTransformer {
  private final SpeculationContext context;

  LoopFinder(SpeculationContext context) {
    this.context = context;
  }

  @Override
  protected byte @Nullable [] transform(
      ClassLoader loader, String name, boolean redefined, byte[] original) {

    if (redefined) {
      context.classFiles().forget(loader, name);
      for (Site site : context.registry().sites()) {
        site.leaveAlone("a class was redefined, which a version might have inlined");
      }
      return null;
    }
    long checksum = ClassFiles.checksum(original);
    context.classFiles().note(loader, name, checksum);
    try {
      return context.packed().isPresent()
          ? probe(loader, original, context.packed().get().loopsOf(checksum))
          : probe(loader, original, scan(original));
    } catch (RuntimeException failure) {
      context.log().debug("left " + name + " as it is:", failure);
      return null;
    }
  }

  private Map<Integer, BitSet> scan(byte[] classFile) {
    List<MethodHeader> methods = MethodHeader.allIn(new ClassReader(classFile));
    Map<Integer, BitSet> promising = new HashMap<>();
    for (int position = 0; position < methods.size(); position++) {
      MethodHeader method = methods.get(position);
      if (method.mayLoop()) {
        String title = SiteRegistry.title(method);
        LoopScanner.Result loops = LoopScanner.scan(method);
        for (LoopScanner.Rejection nest : loops.rejections()) {
          context.registry().leaveAlone(title, nest.lines(), "it " + nest.reason());
        }
        if (!loops.promising().isEmpty() && !context.options().skip().covers(title)) {
          promising.put(position, loops.promising());
        }
      }
    }
    return promising;
  }

  private byte @Nullable [] probe(
      ClassLoader loader, byte[] classFile, Map<Integer, BitSet> loops) {
    if (loops.isEmpty() || !seesAgent(loader)) {
      return null;
    }
    ClassReader type = new ClassReader(classFile);
    return new LoopProbeInserter(
            type, classFile, loader, MethodHeader.allIn(type), loops, context.registry())
        .bytes();
  }
}
