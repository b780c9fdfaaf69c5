package dev.netcode.udp.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.southernstorm.noise.protocol.CipherStatePair;
import com.southernstorm.noise.protocol.HandshakeState;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NoiseTest {
  private static final byte[] PROLOGUE = {1, 2, 3};
  private static final byte[] PAYLOAD = {4, 5, 6, 7};

  private final Random random = new Random(1);

  @Test
  void reproducesThePublishedVector() throws Exception {
    Path file = Path.of(System.getProperty("shared.data", ""), "noise/nx-25519-aesgcm-sha256.json");
    assumeTrue(Files.exists(file), "The Noise vector is not at " + file);
    JsonObject root = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    JsonObject vector = root.getAsJsonArray("vectors").get(0).getAsJsonObject();
    JsonArray messages = vector.getAsJsonArray("messages");
    DhKey ephemeral = new DhKey(hex(vector, "init_ephemeral"));
    byte[] payload = hex(messages, 0, "payload");
    byte[] request =
        ByteBuffer.allocate(32 + payload.length).put(ephemeral.publicKey()).put(payload).array();

    KeyExchange.Result server =
        NxHandshake.respond(
            hex(vector, "resp_prologue"),
            request,
            new DhKey(hex(vector, "resp_static")),
            new DhKey(hex(vector, "resp_ephemeral")),
            hex(messages, 1, "payload"));
    KeyExchange.Result client =
        NxHandshake.finish(hex(vector, "init_prologue"), request, ephemeral, server.response);

    assertThat(request).isEqualTo(hex(messages, 0, "ciphertext"));
    assertThat(server.response).isEqualTo(hex(messages, 1, "ciphertext"));
    assertThat(client.payload).isEqualTo(hex(messages, 1, "payload"));
    assertThat(client.hash).isEqualTo(server.hash).isEqualTo(hex(vector, "handshake_hash"));
    for (int i = 2; i < messages.size(); i++) {
      byte[] plain = hex(messages, i, "payload");
      byte[] sealed = new byte[plain.length + CipherState.TAG_BYTES];
      (i % 2 == 0 ? client : server)
          .keys
          .sending()
          .seal(i / 2 - 1, sealed, 0, plain, 0, plain.length);
      assertThat(sealed).isEqualTo(hex(messages, i, "ciphertext"));
    }
  }

  @Test
  void connectsToAnIndependentResponder() throws Exception {
    HandshakeState theirs =
        new HandshakeState("Noise_NX_25519_AESGCM_SHA256", HandshakeState.RESPONDER);
    theirs.setPrologue(PROLOGUE, 0, PROLOGUE.length);
    theirs.getLocalKeyPair().generateKeyPair();
    theirs.start();
    DhKey ephemeral = DhKey.generate(random);
    theirs.readMessage(ephemeral.publicKey(), 0, DhKey.BYTES, new byte[0], 0);
    byte[] response = new byte[NxHandshake.RESPONSE_OVERHEAD_BYTES + PAYLOAD.length];
    theirs.writeMessage(response, 0, PAYLOAD, 0, PAYLOAD.length);

    KeyExchange.Result ours =
        NxHandshake.finish(PROLOGUE, ephemeral.publicKey(), ephemeral, response);

    assertThat(ours.payload).isEqualTo(PAYLOAD);
    CipherStatePair ciphers = theirs.split();
    byte[] packet = Arrays.copyOf(PROLOGUE, PROLOGUE.length + 20);
    ours.keys.sending().seal(70_000, packet, PROLOGUE.length, PAYLOAD, 0, PAYLOAD.length);
    byte[] plain = new byte[PAYLOAD.length];
    ciphers.getReceiver().setNonce(70_000);
    ciphers.getReceiver().decryptWithAd(PROLOGUE, packet, PROLOGUE.length, plain, 0, 20);
    assertThat(plain).isEqualTo(PAYLOAD);
  }

  @Test
  void rejectsAResponseWithAnyByteChanged() {
    DhKey client = DhKey.generate(random);
    DhKey server = DhKey.generate(random);
    byte[] response =
        NxHandshake.respond(PROLOGUE, client.publicKey(), server, server, PAYLOAD).response;
    for (int i = 0; i < response.length; i++) {
      byte[] changed = response.clone();
      changed[i] ^= (byte) 0x80;
      assertThat(NxHandshake.finish(PROLOGUE, client.publicKey(), client, changed)).isNull();
    }
    assertThat(NxHandshake.finish(PAYLOAD, client.publicKey(), client, response)).isNull();
    assertThat(NxHandshake.finish(PROLOGUE, client.publicKey(), client, response)).isNotNull();
  }

  @Test
  void rejectsAPointOfSmallOrder() {
    DhKey key = DhKey.generate(random);
    assertThat(NxHandshake.respond(PROLOGUE, new byte[DhKey.BYTES], key, key, PAYLOAD)).isNull();
  }

  @Test
  void aCipherOpensRepeatedAndEmptyPacketsAfterAForgedOne() {
    CipherState sending = new AesGcmCipher(new byte[32]);
    CipherState receiving = new AesGcmCipher(new byte[32]);
    byte[] plain = new byte[64];
    for (int length = 0; length <= PAYLOAD.length; length++) {
      byte[] packet = Arrays.copyOf(PROLOGUE, PROLOGUE.length + length + CipherState.TAG_BYTES);
      int size = sending.seal(length, packet, PROLOGUE.length, PAYLOAD, 0, length);

      assertThat(receiving.open(length + 1, packet, PROLOGUE.length, size, plain)).isEqualTo(-1);
      assertThat(receiving.open(length, packet, PROLOGUE.length, size, plain)).isEqualTo(length);
      assertThat(receiving.open(length, packet, PROLOGUE.length, size, plain)).isEqualTo(length);
      assertThat(Arrays.copyOf(plain, length)).isEqualTo(Arrays.copyOf(PAYLOAD, length));
    }
  }

  private static byte[] hex(JsonArray messages, int index, String name) {
    return hex(messages.get(index).getAsJsonObject(), name);
  }

  private static byte[] hex(JsonObject object, String name) {
    return HexFormat.of().parseHex(object.get(name).getAsString());
  }
}
