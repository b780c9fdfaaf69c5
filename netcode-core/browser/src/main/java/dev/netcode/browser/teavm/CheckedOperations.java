package dev.netcode.browser.teavm;

/**
 * The operations at which WebAssembly traps, with the results and exceptions that Java specifies.
 * No division here can trap even without its check, because TeaVM may move a division out of a
 * loop, and so ahead of the check.
 */
final class CheckedOperations {
  private CheckedOperations() {}

  static int divide(int dividend, int divisor) {
    // The lowest value divided by -1 traps as well, where Java overflows.
    int quotient = dividend / (divisor == 0 || divisor == -1 ? 1 : divisor);
    return nonZero(divisor) == -1 ? -quotient : quotient;
  }

  static long divide(long dividend, long divisor) {
    long quotient = dividend / (divisor == 0 || divisor == -1 ? 1 : divisor);
    return nonZero(divisor) == -1 ? -quotient : quotient;
  }

  static int remainder(int dividend, int divisor) {
    return dividend % (nonZero(divisor) == 0 ? 1 : divisor);
  }

  static long remainder(long dividend, long divisor) {
    return dividend % (nonZero(divisor) == 0 ? 1 : divisor);
  }

  static int nonZero(int divisor) {
    if (divisor == 0) {
      throw byZero();
    }
    return divisor;
  }

  static long nonZero(long divisor) {
    if (divisor == 0) {
      throw byZero();
    }
    return divisor;
  }

  static int arraySize(int size) {
    if (size < 0) {
      throw negativeSize(size);
    }
    return size;
  }

  private static ArithmeticException byZero() {
    return new ArithmeticException("/ by zero");
  }

  private static NegativeArraySizeException negativeSize(int size) {
    return new NegativeArraySizeException(Integer.toString(size));
  }
}
