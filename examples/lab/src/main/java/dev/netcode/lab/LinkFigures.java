package dev.netcode.lab;

/**
 * How a link felt over a stretch of time. A mean of nothing is NaN.
 *
 * @param inputWaitMs the mean time from an on-time input's first arrival to its tick
 * @param lateInputShare the share of the server's ticks that had no input from the client
 * @param viewDelayMs how far the drawn moment lay behind the server's present on average, less the
 *     median delay from the server to the client
 * @param extrapolatedFrameShare the share of frames drawn past the newest decoded snapshot
 */
record LinkFigures(
    double inputWaitMs, double lateInputShare, double viewDelayMs, double extrapolatedFrameShare) {}
