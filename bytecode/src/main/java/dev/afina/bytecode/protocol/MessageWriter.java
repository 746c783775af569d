package dev.afina.bytecode.protocol;

import dev.afina.bytecode.protocol.Message.ArrayAccess;
import dev.afina.bytecode.protocol.Message.FieldLoad;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes messages. Java's own serialization would take a tenth of a second to start. */
public final class MessageWriter {
  private final DataOutputStream out;

  public MessageWriter(OutputStream stream) {
    out = new DataOutputStream(new BufferedOutputStream(stream));
  }

  public synchronized void write(Message message) throws IOException {
    out.writeUTF(message.getClass().getSimpleName());
    out.writeInt(message.site());
    if (message instanceof Message.Request request) {
      bytes(request.classFile());
      numbers(request.method(), request.loop());
      texts(request.classes());
      numbers(request.threads());
      out.writeBoolean(request.incremental());
      numbers(request.plans());
      texts(request.judged());
    } else if (message instanceof Message.Need need) {
      out.writeUTF(need.name());
    } else if (message instanceof Message.More more) {
      out.writeUTF(more.name());
    } else if (message instanceof Message.Supply supply) {
      bytes(supply.classFile());
    } else if (message instanceof Message.ClassQuery query) {
      fieldLoads(query.fieldLoads());
      numbers(query.slot());
    } else if (message instanceof Message.ClassAnswer answer) {
      out.writeUTF(answer.descriptor());
    } else if (message instanceof Message.Study study) {
      study(study);
    } else if (message instanceof Message.Sample sample) {
      numbers(sample.outputs().length);
      for (double output : sample.outputs()) {
        out.writeDouble(output);
      }
    } else if (message instanceof Message.Offer offer) {
      offer(offer);
    } else {
      out.writeUTF(((Message.End) message).reason());
    }
    out.flush();
  }

  private void study(Message.Study study) throws IOException {
    numbers(study.step());
    fieldLoads(study.fieldLoads());
    bytes(study.trips());
    bytes(study.estimateWork());
    bytes(study.observe());
  }

  private void fieldLoads(List<FieldLoad> loads) throws IOException {
    numbers(loads.size());
    for (FieldLoad load : loads) {
      out.writeUTF(load.kind().name());
      numbers(load.slot(), load.holder());
      out.writeUTF(load.owner());
      out.writeUTF(load.name());
    }
  }

  private void offer(Message.Offer offer) throws IOException {
    out.writeUTF(offer.name());
    out.writeUTF(offer.changes());
    out.writeBoolean(offer.guessed());
    out.writeBoolean(offer.mayFail());
    out.writeBoolean(offer.overwrites());
    numbers(offer.accesses().size());
    for (ArrayAccess access : offer.accesses()) {
      numbers(access.slot(), access.rank());
      out.writeUTF(access.use().name());
    }
    bytes(offer.inspect());
    bytes(offer.run());
  }

  private void numbers(int... numbers) throws IOException {
    for (int number : numbers) {
      out.writeInt(number);
    }
  }

  private void bytes(byte[] bytes) throws IOException {
    numbers(bytes.length);
    out.write(bytes);
  }

  private void texts(List<String> texts) throws IOException {
    numbers(texts.size());
    for (String text : texts) {
      out.writeUTF(text);
    }
  }
}
