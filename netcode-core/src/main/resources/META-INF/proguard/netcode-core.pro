# Rules for R8 and ProGuard. A game's own records need none, because generated code reaches them.

# The core finds generated code as a service, by these names.
-keepnames interface dev.netcode.schema.GeneratedRecords
-keep class * implements dev.netcode.schema.GeneratedRecords { public <init>(); }

# EnumSet and EnumMap call values() by reflection.
-keepclassmembers enum dev.netcode.** { public static **[] values(); }

# Games print these records, and a record prints its own name and those of its fields.
-keepnames class dev.netcode.report.*, dev.netcode.math.*, dev.netcode.field.EntityId, dev.netcode.**Stats, dev.netcode.transport.Disconnect* {
  <fields>;
}

# It runs only where the platform has record reflection.
-dontwarn dev.netcode.schema.RecordReflection*

# It refers to RandomGenerator, and catches the failure to link where that is missing.
-dontwarn dev.netcode.game.JdkDistributions*

# SLF4J finds its provider as a service, and ProGuard does not follow service files.
-keepnames interface org.slf4j.spi.SLF4JServiceProvider
-keep class * implements org.slf4j.spi.SLF4JServiceProvider { public <init>(); }
