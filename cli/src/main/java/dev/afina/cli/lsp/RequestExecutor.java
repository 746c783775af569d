package dev.afina.cli.lsp;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.lsp4j.jsonrpc.CancelChecker;
import org.eclipse.lsp4j.jsonrpc.CompletableFutures;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Runs requests off the thread that reads messages. Each gets an answer, even if it throws. */
final class RequestExecutor implements AutoCloseable {
  /** One for a request that the user has moved on from, and one for the next. */
  private static final int THREADS = 2;

  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Thread.ofPlatform().daemon().factory());
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private final Setup setup;
  private final Consumer<String> warn;

  interface Work<T extends @Nullable Object> {
    T run(CancelChecker request) throws IOException;
  }

  RequestExecutor(Setup setup, Consumer<String> warn) {
    this.setup = setup;
    this.warn = warn;
  }

  /** A failure of {@code work} is the request's error. */
  <T extends @Nullable Object> CompletableFuture<T> answer(Work<T> work) {
    return submit(
        work,
        failure -> {
          throw error(ResponseErrorCode.RequestFailed, setup.explain(failure));
        });
  }

  /** For requests sent at each cursor move: a failure is shown once, and gives {@code nothing}. */
  <T extends @Nullable Object> CompletableFuture<T> answerOr(T nothing, Work<T> work) {
    return submit(
        work,
        failure -> {
          String message = setup.explain(failure);
          if (warned.add(message)) {
            warn.accept(message);
          }
          return nothing;
        });
  }

  private <T extends @Nullable Object> CompletableFuture<T> submit(
      Work<T> work, Function<Throwable, T> onFailure) {
    return CompletableFutures.computeAsync(
        threads,
        request -> {
          try {
            request.checkCanceled();
            return work.run(request);
          } catch (CancellationException | ResponseErrorException answer) {
            throw answer;
          } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError failure) {
            return onFailure.apply(failure);
          }
        });
  }

  static ResponseErrorException error(ResponseErrorCode code, String message) {
    return new ResponseErrorException(new ResponseError(code, message, null));
  }

  /** Waits for the requests that were taken, so that a client may send all and then only read. */
  @Override
  public void close() {
    threads.close();
  }
}
