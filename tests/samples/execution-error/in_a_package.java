package dialer;

public class in_a_package {
    public static void main(String[] words) {}
}
