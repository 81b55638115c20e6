/* Follows the commands `push N` and `pop` on a linked queue. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node {
    int value;
    struct node *next;
};

int main(void) {
    struct node *head = NULL, *tail = NULL;
    char word[8];
    while (scanf("%7s", word) == 1) {
        if (strcmp(word, "push") == 0) {
            struct node *fresh = calloc(1, sizeof *fresh);
            scanf("%d", &fresh->value);
            if (tail) {
                tail->next = fresh;
            } else {
                head = fresh;
            }
            tail = fresh;
        } else if (head) {
            struct node *first = head;
            printf("%d\n", first->value);
            head = first->next;
            free(first);
        } else {
            puts("empty");
        }
    }
    return 0;
}
