package dev.netcode.webtransport.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.handler.codec.quic.QuicSslContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A certificate chain and its key, in two PEM files. TLS would notice a mistake in them only when a
 * browser connects, and neither end would say what it was, so loading checks them.
 */
public record PemFiles(Path chainFile, Path keyFile) {
  private static final Pattern CERTIFICATE = block("CERTIFICATE");
  private static final Pattern KEY = block("PRIVATE KEY");

  QuicSslContext load(Instant now) {
    X509Certificate[] chain = readChain();
    Instant from = chain[0].getNotBefore().toInstant();
    Instant until = chain[0].getNotAfter().toInstant();
    if (now.isBefore(from) || now.isAfter(until)) {
      throw new IllegalArgumentException(
          "The certificate in " + chainFile + " is valid only from " + from + " until " + until);
    }
    return Certificates.newContext(readKey(chain[0].getPublicKey()), chain);
  }

  private X509Certificate[] readChain() {
    X509Certificate[] chain =
        CERTIFICATE
            .matcher(read(chainFile))
            .results()
            .map(block -> parse(block.group()))
            .toArray(X509Certificate[]::new);
    if (chain.length == 0) {
      throw new IllegalArgumentException(
          chainFile + " has no BEGIN CERTIFICATE block. Pass the chain first, and then the key");
    }
    return chain;
  }

  private X509Certificate parse(String block) {
    try {
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(block.getBytes(ISO_8859_1)));
    } catch (CertificateException damaged) {
      throw new IllegalArgumentException("A certificate in " + chainFile + " is damaged", damaged);
    }
  }

  private PrivateKey readKey(PublicKey certified) {
    String algorithm = certified.getAlgorithm();
    if (!algorithm.equals("EC") && !algorithm.equals("RSA")) {
      throw new IllegalArgumentException(
          "Browsers need an EC or RSA certificate, but " + chainFile + " has " + algorithm);
    }
    Matcher block = KEY.matcher(read(keyFile));
    if (!block.find()) {
      throw new IllegalArgumentException(
          keyFile
              + " has no BEGIN PRIVATE KEY block. If its key is encrypted or in an older format,"
              + " convert it with: openssl pkcs8 -topk8 -nocrypt -in OLD -out NEW");
    }
    String mismatch = keyFile + " does not hold the key of the first certificate in " + chainFile;
    try {
      byte[] encoded = Base64.getMimeDecoder().decode(block.group(1));
      PrivateKey key =
          KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(encoded));
      if (isPair(key, certified)) {
        return key;
      }
    } catch (GeneralSecurityException | IllegalArgumentException unusable) {
      throw new IllegalArgumentException(mismatch, unusable);
    }
    throw new IllegalArgumentException(mismatch);
  }

  private static boolean isPair(PrivateKey key, PublicKey certified)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certified);
    return signature.verify(signed);
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException failure) {
      throw new UncheckedIOException("Cannot read " + file + " (" + failure + ")", failure);
    }
  }

  private static Pattern block(String label) {
    return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END " + label + "-----");
  }
}
