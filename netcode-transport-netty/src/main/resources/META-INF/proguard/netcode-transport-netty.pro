# Rules for R8 and ProGuard. Netty ships none, so these cover the parts of it that the UDP transport uses.

# ProGuard does not rename the types in a call of a VarHandle or a method handle, so they keep their names.
-keepnames class io.netty.**

# Netty and its copy of JCTools find these fields by name, for atomic updates.
-keepclassmembers class io.netty.** { volatile <fields>; }
-keepclassmembers class io.netty.util.internal.shaded.org.jctools.** { long *Index; long *Limit; *** *Node; }

# Netty's leak detector throws if it cannot find these methods by name.
-keepclassmembers class io.netty.buffer.AbstractByteBufAllocator { *** toLeakAwareBuffer(...); }
-keepclassmembers class io.netty.buffer.AdvancedLeakAwareByteBuf {
  *** touch(...);
  *** recordLeakNonRefCountingOperation(...);
}
-keepclassmembers class io.netty.util.ReferenceCountUtil { *** touch(...); }

# Netty looks this up as a method handle, whether or not it needs it.
-keepclassmembers class io.netty.util.concurrent.ConcurrentSkipListIntObjMultimap { *** acquireFenceFallback(); }

# Android 8 to 12 refuse a whole class that calls a VarHandle, so Netty keeps such calls in classes
# that it does not load there. They must not be inlined into others.
-keep,allowshrinking,allowobfuscation class io.netty.**VarHandle* { <methods>; }

# These refer to optional libraries, and a failure to link them is caught where they are first used.
-keep,allowshrinking,allowobfuscation class dev.netcode.udp.io.EpollSupport { <methods>; }
-dontwarn dev.netcode.udp.noise.BouncyCastleX25519

# Netty refers to loggers, native transports and parts of the JDK that it uses only where it finds them.
-dontwarn io.netty.**
-dontwarn java.lang.foreign.**

# ProGuard fails if it optimizes code that makes a logger whose superclass is missing.
-keep,includecode,allowshrinking,allowobfuscation class io.netty.util.internal.logging.Log4J2LoggerFactory { <methods>; }

# The WebTransport server's libraries are optional too, and it names any that is missing.
-dontwarn dev.netcode.webtransport.**
