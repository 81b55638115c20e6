import java.util.Scanner;

public class right {
    static final String[] MOVES = {"46", "68", "79", "48", "039", "", "017", "26", "13", "24"};

    static void dial(String number, int hops) {
        if (number.length() == hops) System.out.println(number);
        else for (char key : MOVES[number.charAt(number.length() - 1) - '0'].toCharArray())
            dial(number + key, hops);
    }

    public static void main(String[] words) {
        Scanner input = new Scanner(System.in);
        for (int index = 0; input.hasNext(); index++) {
            if (index > 0) System.out.println();
            dial(input.next(), input.nextInt());
        }
    }
}
